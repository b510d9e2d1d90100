// Package reference writes the manual's page on the routines from their headers.
package reference

import (
	_ "embed"
	"slices"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"flexviews/internal/render"
)

//go:embed routines.md.tmpl
var page string

// Markdown returns the page, with the public routines grouped by job.
func Markdown(routines []render.Routine) (string, error) {
	byJob := map[string][]render.Routine{}
	for _, routine := range slices.DeleteFunc(slices.Clone(routines), func(r render.Routine) bool { return !r.Public() }) {
		byJob[routine.Job] = append(byJob[routine.Job], routine)
	}
	t, err := template.New("").Funcs(sprig.HermeticTxtFuncMap()).Parse(page)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = t.Execute(&text, byJob)
	return text.String(), err
}
