package render

import "regexp"

var createdName = regexp.MustCompile("(?m)^CREATE (?:TABLE IF NOT EXISTS|OR REPLACE SQL SECURITY INVOKER VIEW) `(?:[^`]|``)+`\\.(\\S+)")

// UninstallScript returns the script that removes the install.
func (in *Install) UninstallScript() (string, error) {
	script, err := in.render("uninstall.sql")
	return script + "\n", err
}

// TableNames lists the catalog's tables.
func (in *Install) TableNames() []string { return createdNames(in.Tables) }

// ViewNames lists the catalog's plain views.
func (in *Install) ViewNames() []string { return createdNames(in.Views) }

func createdNames(scripts []string) (names []string) {
	for _, script := range scripts {
		for _, created := range createdName.FindAllStringSubmatch(script, -1) {
			names = append(names, created[1])
		}
	}
	return names
}
