package binlog

import (
	"cmp"
	"fmt"
)

// Position is a place in one server's binary log.
type Position struct {
	File   string
	Offset uint64
}

// Start is the offset of a file's first event.
const Start = 4

// Reached reports whether p is at or past goal.
func (p Position) Reached(goal Position) bool {
	return cmp.Or(cmp.Compare(len(p.File), len(goal.File)), cmp.Compare(p.File, goal.File), cmp.Compare(p.Offset, goal.Offset)) >= 0
}

func (p Position) String() string { return fmt.Sprintf("%s:%d", p.File, p.Offset) }

// advance takes the 32 bits of an offset that an event carries, which wrap in a file of over 4 GiB.
func (p *Position) advance(low uint32) {
	if step := low - uint32(p.Offset); low != 0 && (step < 1<<31 || p.Offset < uint64(low)) {
		p.Offset += uint64(step)
	}
}

// Bookmark is a place between two transactions, from which reading can resume.
type Bookmark struct {
	Position
	GTIDs string // the transactions before it; empty if the server numbers none
}
