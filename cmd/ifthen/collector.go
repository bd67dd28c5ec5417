package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go's default suits neither end of this program. A small table is learned before a collection
// would pay, and a large one would be allowed as much garbage as data, although its columns hold
// no pointers and cost next to nothing to scan.
const (
	firstPercent = 1600 // times the runtime's 4 MB floor: no collection below 64 MB

	smallHeap    = 128 << 20
	smallSlack   = 24 << 20 // the garbage allowed between collections of a small heap
	mostPercent  = 800
	largePercent = 2
)

// tuneCollector paces the garbage collector, unless the user has.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstPercent)
	afterNextCollection(repace)
}

func repace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := largePercent
	if bytes := live[0].Value.Uint64(); bytes < smallHeap {
		percent = int(min(100*uint64(smallSlack)/(bytes+1), mostPercent))
	}
	debug.SetGCPercent(percent)
	afterNextCollection(repace)
}

func afterNextCollection(do func()) {
	// An object with a pointer is never packed with others, which might outlive it.
	runtime.AddCleanup(new(*byte), func(do func()) { do() }, do)
}
