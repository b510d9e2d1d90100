// Package differential compares random views with the server's answer to their queries, while random transactions run
// and flexcdc and refreshes are killed. It holds only tests.
//
// Each round follows from one seed, apart from the timing of its threads. FLEXVIEWS_SEED sets the first round's seed (default
// 1) and FLEXVIEWS_ROUNDS the number of rounds.
package differential
