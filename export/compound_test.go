package export_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/ifthen-ml/ifthen/relational"
)

// compoundTables has a key of two columns, of which neither alone finds the parent.
func compoundTables(t *testing.T) []relatedCase {
	random, dir := rand.New(rand.NewPCG(7, 8)), t.TempDir()
	accounts, payments := "id,branch,number,bad\n", "branch,number,amount\n?,1,9\nb1,?,9\n"
	for i := range 60 {
		key, bad := fmt.Sprintf("b%d,%d", i%6, i/6), false
		for range random.IntN(4) {
			amount := random.IntN(10)
			payments, bad = payments+fmt.Sprintf("%s,%d\n", key, amount), bad || amount > 6
		}
		accounts += fmt.Sprintf("%d,%s,%t\n", i, key, bad)
	}
	writeCode(t, filepath.Join(dir, "account.csv"), accounts)
	writeCode(t, filepath.Join(dir, "payment.csv"), payments)
	const header = `target bad: boolean (false, true)
examples table account by id
table account: id number, branch category, number number
table payment: branch category, number number, amount number
key payment.branch -> account.branch, payment.number -> account.number
missing ?`
	written := newRelatedCase(t, "two columns", dir, eachTest(t, header, "{a payment exists with amount > 6}", "{count of payment} > 1", "{sum amount of payment} > 8"))
	o := relational.Options{Target: "bad", Keys: []string{"payment.branch+number=account.branch+number"}}
	return append(trainedCases(t, dir, o, nil, "auto"), written)
}
