package learn

import "github.com/ifthen-ml/ifthen/table"

type classed struct {
	*Labels
	grouping
}

func examples(t *table.Table, o Options) (*classed, error) {
	o.Target = o.target()
	labels, err := Examples(t, o)
	if err != nil {
		return nil, err
	}
	l := &classed{Labels: labels}
	return l, l.regroup(t, o)
}
