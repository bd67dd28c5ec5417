package report_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ifthen-ml/ifthen/rule"
)

const (
	smallList = `ifthen 1
target y: a, b
column x: number
column town: category (Oslo, Rome)
IF x > 100 THEN a
IF x > 5 AND town = Oslo THEN b
IF x > 2 THEN a
ELSE b
END`
	smallData = "x,town,y\n9,Oslo,b\n3,Rome,a\n3,Rome,b\n4,Oslo,b\n1,Rome,a\n1,Rome,b\n"
)

var shownRules = seen("#rule-table tbody tr") + ".map(row => row.id)"

func media(kind string) chromedp.Action[chromedp.Void] {
	return send(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: kind})
}

func TestKeyboardSortsFiltersAndTries(t *testing.T) {
	b := open(t, write(t, smallList, smallData), chromedp.EmulateViewport(1200, 800))
	b.expect(shownRules, "r1,r2,r3,r0")
	b.expect(`document.querySelector("#path polyline:not(.chance)").getAttribute("points")`, "0,300 75,300 225,150 300,0")
	b.press("[data-sort=precision] button", kb.Enter)
	b.expect(shownRules, "r2,r0,r3,r1")
	b.do(chromedp.KeyEvent(" "))
	b.expect(shownRules, "r3,r0,r2,r1")
	b.expect(seen("[aria-sort]")+".map(e => e.dataset.sort + ' ' + e.ariaSort)", "precision ascending")

	b.press("#filter", "oslo")
	b.expect(shownRules, "r2")
	b.do(chromedp.KeyEvent(strings.Repeat(kb.Backspace, 4) + kb.Tab + kb.ArrowDown))
	b.expect(shownRules, "r3,r1")

	b.press("#row input", "6"+kb.Enter+kb.Tab+kb.ArrowDown)
	b.expect(`byId("verdict").textContent`, "The model says “b”, with probability 100.0%.")
	b.expect(seen("#fired li")+".map(e => e.textContent)", "Rule 2 IF x > 5 AND town = Oslo THEN b,Rule 3 IF x > 2 THEN a")
	b.press("#fired a", kb.Enter)
	b.expect(shownRules, "r3,r0,r2,r1")
	b.expect(seen("input, select")+".every(e => e.labels.length) && "+seen("svg")+".every(e => e.ariaLabel)", "true")
}

// large returns a list and rows for it.
func large(rules, classes int) (model, data string) {
	var m, d strings.Builder
	m.WriteString("ifthen 1\ntarget y: c0")
	for class := 1; class < classes; class++ {
		fmt.Fprintf(&m, ", c%d", class)
	}
	m.WriteString("\ncolumn x: number\n")
	d.WriteString("x,y\n")
	for i := range rules {
		fmt.Fprintf(&m, "IF x <= %d THEN c%d [c%[2]d 9]\n", i, i%classes)
		fmt.Fprintf(&d, "%d,c%d\n%[1]d,c%[3]d\n", i, i%classes, i*i/7%classes)
	}
	return m.String() + "ELSE c0 [c0 1]\nEND\n", d.String()
}

func TestManyRulesAndClasses(t *testing.T) {
	model, data := large(300, 26)
	page := write(t, model, data)
	b := open(t, page, chromedp.EmulateViewport(375, 700))
	b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
	b.expect(shownRules+".length", "20")
	b.press("#more", kb.Enter)
	b.expect(shownRules+".length", "220")
	b.press("#curve-class", kb.ArrowDown)
	b.expect(seen("#curves .charts")+".map(e => e.ariaLabel)", "Class c1")
	b.do(media("print"))
	b.expect(shownRules+".length", "301")

	b = open(t, page, send(emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	b.expect(shownRules+".length", "301")
	b.expect(seen("#curves summary")+".length", "26")
	b.expect(seen("input, select, button")+".length", "0")
}

func TestHugeModelStaysSmall(t *testing.T) {
	model, data := large(3000, 300)
	page := write(t, model, data)
	if info, err := os.Stat(page); err != nil || info.Size() > 3<<20 {
		t.Errorf("the page is over 3 MiB: %v, %v", info, err)
	}
	b := open(t, page)
	b.press("#filter", "2999")
	b.expect(shownRules, "r3000")
}

func TestTreeFolds(t *testing.T) {
	b := open(t, write(t, header+bodies["tree"], kindsData))
	b.expect(seen("#tree a")+".length", "4")
	b.press("#tree summary", kb.Enter)
	b.expect(seen("#tree a")+".map(a => a.hash)", "#r3,#r4")
	b.press("#close-tree", kb.Enter)
	b.expect(seen("#tree a")+".length", "0")
}

func TestNamesStayText(t *testing.T) {
	names := []string{`</script><img src=x onerror="console.log(1)">`, "<!-- {{.}} & 'q'", "__proto__", "two\nlines\u202e"}
	var data bytes.Buffer
	if err := csv.NewWriter(&data).WriteAll([][]string{
		{names[0], names[1]}, {names[0], names[0]}, {names[3], names[0]}, {names[2], names[2]},
	}); err != nil {
		t.Fatal(err)
	}
	q := strings.NewReplacer("$0", rule.Quote(names[0]), "$1", rule.Quote(names[1]), "$2", names[2], "$3", rule.Quote(names[3]))
	for kind, body := range map[string]string{
		"list":  "IF $0 = $0 THEN $0\nIF $0 = $3 THEN $3\nELSE $2",
		"tree":  "decide tree\nIF $0 = $0 THEN $0\nIF $0 = $3 (fallback) THEN $3",
		"bayes": "decide naive-bayes\nPRIOR [$0 5, $2 5, $3 6]\nTABLE $0 $0 $2 $3\n$0 5 0 0\n$3 0 5 6",
	} {
		t.Run(kind, func(t *testing.T) {
			model := q.Replace("ifthen 1\ntarget $1: $0, $2, $3\ncolumn $0: category ($0, $2, $3)\n" + body + "\nEND")
			b := open(t, write(t, model, data.String(), "--examples", "3"))
			b.expect(`[document.images.length, document.scripts.length]`, "0,2")
			b.expect(`document.querySelector("h1 bdi").textContent`, names[1])
			b.expect(`/\u202e/.test(document.body.innerText)`, "false")
			b.press("#row select", kb.ArrowDown)
			b.expect(`byId("verdict").textContent.split(/[“”]/)[1]`, names[0])
		})
	}
}
