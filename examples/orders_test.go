// Package examples_test writes the orders example in each of its forms, and keeps them in step.
package examples_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type parcel struct {
	id                      int
	weight, seal, packaging string
}

type order struct {
	id      int
	service string
	parcels []parcel
}

func heavy(p parcel) bool    { return p.weight == "heavy" }
func unsealed(p parcel) bool { return p.seal == "unsealed" }

func (o order) inspect() bool {
	return slices.ContainsFunc(o.parcels, func(p parcel) bool { return heavy(p) && unsealed(p) })
}

// decoy reports whether an order has a heavy parcel and an unsealed one, but none that is both.
func (o order) decoy() bool {
	return !o.inspect() && slices.ContainsFunc(o.parcels, heavy) && slices.ContainsFunc(o.parcels, unsealed)
}

// orders draws 32 orders to inspect, 24 decoys and 24 others.
func orders() (all []order) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	wanted := map[[2]bool]int{{true, false}: 32, {false, true}: 24, {false, false}: 24}
	for len(all) < 80 {
		o := order{service: pick("express", "standard"), parcels: make([]parcel, 2+random.IntN(3))}
		for i := range o.parcels {
			o.parcels[i] = parcel{weight: pick("light", "medium", "heavy"), seal: pick("sealed", "unsealed"), packaging: pick("box", "bag", "tube")}
		}
		if sort := [2]bool{o.inspect(), o.decoy()}; wanted[sort] > 0 {
			wanted[sort]--
			all = append(all, o)
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	parcels := 0
	for i, o := range all {
		all[i].id = i + 1
		for j := range o.parcels {
			parcels++
			o.parcels[j].id = parcels
		}
	}
	return all
}

const alephBias = `% An order needs inspection if one of its parcels is heavy and not sealed.
:- modeh(1, inspect(+order)).
:- modeb(1, service(+order, #service)).
:- modeb(*, has_parcel(+order, -parcel)).
:- modeb(1, weight(+parcel, #weight)).
:- modeb(1, seal(+parcel, #seal)).
:- modeb(1, packaging(+parcel, #packaging)).

:- determination(inspect/1, service/2).
:- determination(inspect/1, has_parcel/2).
:- determination(inspect/1, weight/2).
:- determination(inspect/1, seal/2).
:- determination(inspect/1, packaging/2).
`

const schema = `-- sqlite3 orders.db < orders.sql
CREATE TABLE orders (order_id INTEGER PRIMARY KEY, service TEXT, inspect TEXT);
CREATE TABLE parcel (
  parcel_id INTEGER PRIMARY KEY,
  order_id INTEGER REFERENCES orders (order_id),
  weight TEXT, seal TEXT, packaging TEXT
);
`

// forms returns the text of each file.
func forms(all []order) map[string]string {
	// The clauses of a predicate are gathered apart, since Prolog wants them together.
	part := map[string]string{}
	add := func(name, format string, args ...any) { part[name] += fmt.Sprintf(format+"\n", args...) }
	for _, o := range all {
		label := map[bool]string{true: "yes", false: "no"}[o.inspect()]
		add(label, "inspect(o%d).", o.id)
		add("service", "service(o%d, %s).", o.id, o.service)
		add("order", "order(o%d, %s).", o.id, o.service)
		add("orders.csv", "%d,%s,%s", o.id, o.service, label)
		add("orders.sql", "INSERT INTO orders VALUES (%d, '%s', '%s');", o.id, o.service, label)
		var terms []string
		for _, p := range o.parcels {
			add("has_parcel", "has_parcel(o%d, p%d).", o.id, p.id)
			add("weight", "weight(p%d, %s).", p.id, p.weight)
			add("seal", "seal(p%d, %s).", p.id, p.seal)
			add("packaging", "packaging(p%d, %s).", p.id, p.packaging)
			add("parcel", "parcel(p%d, o%d, %s, %s, %s).", p.id, o.id, p.weight, p.seal, p.packaging)
			add("parcel.csv", "%d,%d,%s,%s,%s", p.id, o.id, p.weight, p.seal, p.packaging)
			add("parcel.sql", "INSERT INTO parcel VALUES (%d, %d, '%s', '%s', '%s');", p.id, o.id, p.weight, p.seal, p.packaging)
			terms = append(terms, fmt.Sprintf("parcel(%s, %s, %s)", p.weight, p.seal, p.packaging))
		}
		add("terms "+label, "inspect(order(%s, [%s])).", o.service, strings.Join(terms, ", "))
	}
	lines := func(parts ...string) string { return strings.Join(parts, "\n") }
	return map[string]string{
		"aleph/inspect.b":   lines(alephBias, part["service"], part["has_parcel"], part["weight"], part["seal"], part["packaging"]),
		"aleph/inspect.f":   part["yes"],
		"aleph/inspect.n":   part["no"],
		"facts.pl":          lines("% order(Order, Service)", part["order"], "% parcel(Parcel, Order, Weight, Seal, Packaging)", part["parcel"], "% Any other order needs no inspection.", part["yes"]),
		"tables/orders.csv": lines("order_id,service,inspect", part["orders.csv"]),
		"tables/parcel.csv": lines("parcel_id,order_id,weight,seal,packaging", part["parcel.csv"]),
		"orders.sql":        lines(schema, part["orders.sql"], part["parcel.sql"]),
		"terms/inspect.f":   part["terms yes"],
		"terms/inspect.n":   part["terms no"],
	}
}

func TestOrdersAreInStep(t *testing.T) {
	for name, want := range forms(orders()) {
		path := filepath.Join("orders", name)
		if os.Getenv("UPDATE") != "" {
			if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s is out of step (%v); run UPDATE=1 go test ./examples", path, err)
		}
	}
}
