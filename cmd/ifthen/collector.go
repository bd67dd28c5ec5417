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

	// A stream holds next to nothing, and collecting early is cheaper than touching new pages.
	streamPercent = 200
)

// tuneCollector paces the garbage collector, unless the user has.
func tuneCollector(args []string) {
	if os.Getenv("GOGC") != "" {
		return
	}
	first, most := firstPercent, mostPercent
	if len(args) > 0 && args[0] == "predict" {
		first, most = streamPercent, streamPercent
	}
	pace(first, most)
}

// pace sets the percent until the next collection, and after it one that suits the heap.
func pace(percent, most int) {
	debug.SetGCPercent(percent)
	afterNextCollection(func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		if bytes := live[0].Value.Uint64(); bytes < smallHeap {
			pace(min(int(100*uint64(smallSlack)/max(bytes, 1<<20)), most), most)
		} else {
			pace(largePercent, most)
		}
	})
}

func afterNextCollection(do func()) {
	// An object with a pointer is never packed with others, which might outlive it.
	runtime.AddCleanup(new(*byte), func(do func()) { do() }, do)
}
