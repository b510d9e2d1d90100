package bindings

import (
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var initialisms = []string{"ID", "SQL", "UOW", "GSN", "DML", "URL", "UUID", "JSON"}

// names hands out identifiers that differ from each other.
type names map[string]bool

func (taken names) claim(name string) string {
	unique := name
	for n := 2; taken[unique] || token.IsKeyword(unique); n++ {
		unique = name + strconv.Itoa(n)
	}
	taken[unique] = true
	return unique
}

// exported turns any SQL name into an exported Go identifier: uow_id into UOWID.
func exported(name string) string {
	var joined string
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		if upper := strings.ToUpper(word); slices.Contains(initialisms, upper) {
			letters = []rune(upper)
		}
		joined += string(letters)
	}
	if !token.IsExported(joined) {
		return "X" + joined
	}
	return joined
}

// local turns a parameter's name into a Go variable's: in_uow_id into uowID.
func local(parameter string) string {
	words := strings.Split(parameter, "_")[1:]
	name := words[0]
	for _, word := range words[1:] {
		name += exported(word)
	}
	if token.IsKeyword(name) || name == "sql" || name == "time" {
		return name + "Arg"
	}
	return name
}
