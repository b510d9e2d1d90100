package render

import "slices"

// setting is a session variable that routines change while they run, and restore afterwards.
type setting struct {
	Name  string
	Fixed string // its value in every routine; empty if each view has its own
}

// viewSettings change what a query returns, so a view keeps the values that it was enabled under.
func viewSettings() []setting {
	return []setting{{Name: "time_zone"}, {Name: "div_precision_increment"}, {Name: "lc_time_names"}, {Name: "default_week_format"}}
}

func fixedSettings() []setting {
	return []setting{
		{"group_concat_max_len", "1073741824"},
		{"sql_safe_updates", "0"},
		{"sql_big_selects", "1"},
		{"sql_auto_is_null", "0"},
		{"unique_checks", "1"},
		// MariaDB's cache gives 'a' the subquery result of 'A', even where the subquery tells them apart.
		{"optimizer_switch", "IF(VERSION() LIKE '%MariaDB%', 'subquery_cache=off', @@session.optimizer_switch)"},
	}
}

func allSettings() []setting {
	return slices.Concat(viewSettings(), fixedSettings(), []setting{{Name: "lock_wait_timeout"}, {Name: "tmp_table_size"}, {Name: "max_heap_table_size"}})
}
