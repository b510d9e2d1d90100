// Package test checks the product as a whole, from outside: the cases in cases/, installing, privileges and removal.
package test
