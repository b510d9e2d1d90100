package test

import (
	"testing"

	"flexviews/internal/testkit"
)

func TestCases(t *testing.T) { testkit.RunCases(t, "cases/*.case") }
