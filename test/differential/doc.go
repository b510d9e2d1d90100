// Package differential compares random views with the server's answer to their queries, while random transactions run
// and flexcdc and refreshes are killed. It holds only tests.
//
// Each round follows from one seed, apart from the timing of its threads. FLEXVIEWS_SEED sets the first round's seed (default
// 1) and FLEXVIEWS_ROUNDS the number of rounds.
//
// The server can be the one that is wrong, under both plans that it is asked to use. A failure says whether a rebuild
// differs from the server's answer too; if so, check that answer first.
package differential
