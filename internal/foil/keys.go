package foil

import (
	"slices"

	"github.com/ifthen-ml/ifthen/internal/logic"
)

// keys numbers tuples of terms of one width, from 0, in the order that they are first seen.
type keys struct {
	width, count int
	terms        []logic.Term
	slots        []int32 // open addressing: a number plus 1, or 0
}

func newKeys(width, expected int) *keys {
	size := 8
	for size < 3*expected {
		size *= 2
	}
	return &keys{width: width, slots: make([]int32, size), terms: make([]logic.Term, 0, width*expected)}
}

func mix(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0x9E3779B97F4A7C15
	return hash ^ hash>>32
}

func (k *keys) key(number int) []logic.Term { return k.terms[number*k.width:][:k.width] }

// slot returns where a key is, or would go.
func (k *keys) slot(key []logic.Term) *int32 {
	var hash uint64
	for _, term := range key {
		hash = mix(hash, uint64(term))
	}
	for ; ; hash++ {
		slot := &k.slots[hash&uint64(len(k.slots)-1)]
		if *slot == 0 || slices.Equal(k.key(int(*slot-1)), key) {
			return slot
		}
	}
}

// find returns the number of a key, or -1.
func (k *keys) find(key []logic.Term) int { return int(*k.slot(key)) - 1 }

// add returns the number of a key, and whether the key is new.
func (k *keys) add(key []logic.Term) (int, bool) {
	slot := k.slot(key)
	if *slot != 0 {
		return int(*slot) - 1, false
	}
	k.terms = append(k.terms, key...)
	k.count++
	*slot = int32(k.count)
	if 2*k.count > len(k.slots) {
		k.slots = make([]int32, 4*len(k.slots))
		for number := range k.count {
			*k.slot(k.key(number)) = int32(number + 1)
		}
	}
	return k.count - 1, true
}
