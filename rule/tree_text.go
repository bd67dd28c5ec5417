package rule

import (
	"slices"
	"strings"
)

// This file prints and reads a tree. A branch is a line, and its depth is the number of bars
// before it, so spaces mean nothing.

const (
	bar          = "|"
	fallbackWord = "fallback"
	fallbackMark = "(" + fallbackWord + ")"
)

func (*tree) write(text *strings.Builder, m *Model) {
	var lines []string
	var ends []Rule
	var add func(n *Node, line, indent string)
	add = func(n *Node, line, indent string) {
		if n.isLeaf() {
			line += " THEN " + Quote(n.Class)
		}
		if n != m.def.Tree || n.isLeaf() {
			lines, ends = append(lines, line), append(ends, Rule{Class: n.Class, Counts: n.Counts})
		}
		for i, b := range n.Branches {
			line := indent + "IF " + m.conditionText(b.Condition)
			if i == n.Fallback {
				line += " " + fallbackMark
			}
			add(b.Node, line, indent+bar+"   ")
		}
	}
	add(m.def.Tree, "IF "+always, "")
	writeLines(text, m.withCounts(lines, ends))
}

// openSplit is a split whose branches are being read.
type openSplit struct {
	fork
	node   *Node
	start  token // of its first branch
	marked bool
}

// parseTree takes the body of a tree, up to END.
func (p *parser) parseTree() {
	p.def.Tree = &Node{}
	if ahead := p.lexer; ahead.accept("IF") && ahead.accept(always) && ahead.accept("THEN") {
		p.lexer = ahead
		p.parseLeaf(p.def.Tree)
		return
	}
	open := []*openSplit{{node: p.def.Tree}}
	for p.err == nil {
		at, depth, last := p.peek(endsName), p.takeBars(), open[len(open)-1]
		switch {
		case at.kind == endOfFile:
			return
		case at.is("ELSE"):
			p.failAt(at.start, "a tree has no ELSE; mark the branch for all other rows with %s", fallbackMark)
		case at.isOneOf(headerWords):
			p.misplaced(at)
		case depth >= len(open):
			p.failAt(at.start, "the line has too many bars; it can have up to %d here", len(open)-1)
		case last.branches == 0 && len(open) > 1 && depth < len(open)-1:
			p.failAt(at.start, "the branch above leads nowhere; end it with THEN CLASS, or start the lines below it with one more %q", bar)
		case depth == 0 && at.is("END") && last.branches > 0:
			p.closeSplits(open)
			return
		default:
			p.closeSplits(open[depth+1:])
			open = open[:depth+1]
			if below := p.parseBranch(open[depth]); below != nil {
				open = append(open, &openSplit{node: below})
			}
			if depth >= MaxDepth {
				p.check(at, errTooDeep)
			}
		}
	}
}

func (p *parser) takeBars() (bars int) {
	for next := p.skipBlanks(); strings.HasPrefix(p.source[next:], bar); next = p.skipBlanks() {
		p.offset, bars = next+len(bar), bars+1
	}
	return bars
}

// parseBranch returns the node that the branch leads to, unless that is a leaf.
func (p *parser) parseBranch(s *openSplit) *Node {
	p.expect("IF", "IF"+spaceHint)
	at := p.peek(endsName)
	if s.branches == 0 {
		s.start = at
	}
	conditions := p.parseTest()
	if len(conditions) > 1 || p.peek(endsName).is("AND") {
		p.failAt(at.start, "a branch has one test; put the next on a line below, after one more %q", bar)
	}
	if p.err != nil {
		return nil
	}
	p.check(at, s.add(p.schema, conditions[0]))
	if mark := p.peek(endsName); p.accept("(") {
		p.choose("mark", []string{fallbackWord})
		p.expect(")", `")"`)
		if s.marked {
			p.failAt(mark.start, "the split has a fallback already; keep one")
		}
		s.marked, s.node.Fallback = true, len(s.node.Branches)
	}
	n := &Node{}
	s.node.Branches = append(s.node.Branches, Branch{conditions[0], n})
	if p.accept("THEN") {
		p.parseLeaf(n)
		return nil
	}
	if !p.atLineEnd() {
		p.unexpected(p.peek(endsValue), "THEN, "+fallbackMark+" or the end of the line"+spaceHint)
	}
	return n
}

func (p *parser) parseLeaf(n *Node) {
	r := p.parseOutcome(nil)
	n.Class, n.Counts = r.Class, r.Counts
}

func (p *parser) closeSplits(splits []*openSplit) {
	for _, s := range slices.Backward(splits) {
		p.check(s.start, s.finish())
		if !s.marked {
			p.failAt(s.start.start, "the split on %s has no branch for a missing value; put %s after the test of one",
				excerpt(s.first.Column), fallbackMark)
		}
	}
}
