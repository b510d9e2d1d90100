package main

import "testing"

// The demo compares the view with its query after each scene, and fails if they differ.
func TestTheDemoRunsToItsEnd(t *testing.T) {
	if err := run(t.Context(), []string{"--rows=10000"}); err != nil {
		t.Fatal(err)
	}
}
