package export_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"
)

// timedTables has whole days beside times of day, on both sides of 1970, and a path with two dates.
func timedTables(t *testing.T) []relatedCase {
	random, dir := rand.New(rand.NewPCG(5, 6)), t.TempDir()
	when := func(layout string) string {
		return time.Date(1969, 12, 29, 6*random.IntN(24), 0, 0, 0, time.UTC).Format(layout)
	}
	patients, visits, labs := "id,seen,ill\n", "id,patient,at\n", "visit,day\n"
	for i := range 400 {
		if labs += fmt.Sprintf("%d,%s\n", random.IntN(200), when(time.DateOnly)); i < 200 {
			visits += fmt.Sprintf("%d,%d,%s\n", i, i%60, when(time.DateTime))
		}
		if i < 60 {
			patients += fmt.Sprintf("%d,%s,%t\n", i, when(time.DateTime), i%2 == 0)
		}
	}
	for name, text := range map[string]string{"patient": patients, "visit": visits, "lab": labs} {
		writeCode(t, filepath.Join(dir, name+".csv"), text)
	}
	const header = `target ill: boolean (false, true)
examples table patient by id
table patient: id number, seen date
table visit: id number, patient number, at date
table lab: visit number, day date
key visit.patient -> patient.id
key lab.visit -> visit.id
cutoff patient.seen
dated lab.day by day, visit.at`
	return []relatedCase{newRelatedCase(t, "times of day", dir, eachTest(t, header,
		"{a lab exists}", "{count of lab} > 2", "{a lab exists in the last 1 days}", "{count of lab in the last 2 days} > 1",
		"{days since day of lab} < 1.6", "{a visit exists in the last 1 days}"))}
}
