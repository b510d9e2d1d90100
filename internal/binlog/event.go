// Package binlog reads a server's binary log as a series of transactions, the same on MySQL and MariaDB.
package binlog

import "time"

// Kind says what an Event is.
type Kind uint8

// The kinds of event. Whatever else the server sends is Other. cdc_prepared stores these numbers, so add new ones last.
const (
	Other      Kind = iota
	Idle            // the server has nothing more to send
	Rotate          // a new file begins
	TableMap        // TableID, Schema, Table and Data describe a table for the rows that follow
	Insert          // Data holds row images of TableID
	Update          // the same, in pairs
	JSONUpdate      // an Update that may hold differences in place of JSON documents
	Delete          // Data holds row images of TableID
	Statement       // Text was run with the default database Schema
	Incident        // the server admits that changes are missing here
	Savepoint       // Text names it
	RollbackTo      // Text names the savepoint
	Commit          // ends a transaction
	Rollback        // ends a transaction whose rows must be forgotten
	XAStart         // the rows that follow count only if they are committed later
	XAPrepare       // Text is the transaction's id
	XAOnePhase      // prepares and commits at once
	XACommit        // Text is the transaction's id
	XARollback      // Text is the transaction's id
)

// Event is one step of a transaction, or something between two of them.
type Event struct {
	Kind     Kind
	Last     bool // ends its transaction
	ServerID uint32

	TableID       uint64
	Schema, Table string
	Data          []byte
	NoForeignKeys bool // the rows were changed with foreign_key_checks off

	Text    string
	Session Session
}

// Session holds the settings under which a statement ran.
type Session struct {
	SQLMode       uint64
	Collation     uint16 // of the client's character set, which the text is in
	UsesTemporary bool   // a name in the text may be that of a temporary table
}

// Transaction is what the start of a transaction tells about it.
type Transaction struct {
	Time time.Time
	Open bool

	explicit bool // ends with a commit, not with its first statement
	void     bool // an ALTER that MariaDB logs ahead of its commit, or rolls back
}
