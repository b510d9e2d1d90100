package capture_test

import (
	"fmt"
	"testing"

	"flexviews/internal/testkit"
)

// Each statement runs while flexcdc is stopped, and a further ALTER follows it, so the server's present layout is no help.
func TestWhatEachStatementCosts(t *testing.T) {
	const rows = "a ROWS"
	cases := map[string]string{
		"CREATE INDEX i ON a (n); ALTER TABLE a RENAME INDEX i TO j; DROP INDEX j ON a":                                "",
		"ALTER TABLE a ADD UNIQUE KEY u (n), ADD CONSTRAINT c CHECK (n > 0), ALGORITHM=COPY, LOCK=SHARED":              "",
		"ALTER TABLE a COMMENT 'drop n, rename to b' ENGINE=InnoDB ROW_FORMAT=COMPACT, ALTER n SET DEFAULT 3, FORCE":   "",
		"OPTIMIZE TABLE a; ANALYZE TABLE a; FLUSH TABLES; CREATE TABLE IF NOT EXISTS a (z INT PRIMARY KEY)":            "",
		"ALTER TABLE a MODIFY n INT DEFAULT 5 COMMENT 'as, key' FIRST, MODIFY id INT NOT NULL":                         "",
		"ALTER TABLE a CHANGE n N INT, DEFAULT CHARSET latin1":                                                         "",
		"ALTER TABLE a PARTITION BY HASH (id) PARTITIONS 2; ALTER TABLE a ADD PARTITION PARTITIONS 1":                  "",
		"CREATE TRIGGER g BEFORE INSERT ON a FOR EACH ROW SET NEW.s = 'table'; CREATE VIEW w AS SELECT 1; DROP VIEW w": "",
		"CREATE PROCEDURE p() TRUNCATE a; DROP PROCEDURE p; CREATE USER IF NOT EXISTS tester; DROP USER tester":        "",
		"ALTER TABLE b ADD x INT; TRUNCATE b; RENAME TABLE b TO c; DROP TABLE c; CREATE TABLE b AS SELECT * FROM a":    "",
		"ALTER TABLE a ADD CONSTRAINT f FOREIGN KEY (n) REFERENCES b (id); ALTER TABLE a DROP FOREIGN KEY f":           "",
		"/* lead */ alter /*!50000 table */ `t` . `a` add x INT first -- , drop n":                                     "a COLUMN x",
		"ALTER TABLE a ADD (x INT AS (n + 1) VIRTUAL, y ENUM('a,b', ')') NOT NULL, KEY (y))":                           "a COLUMN x; a COLUMN y",
		"ALTER TABLE a DROP PRIMARY KEY, ADD x SERIAL PRIMARY KEY":                                                     "a COLUMN x",
		`SET sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'; ALTER TABLE "a" ADD "x" INT COMMENT '\', DROP "s"`:         "a COLUMN s; a COLUMN x",
		"SET NAMES latin1; ALTER TABLE a ADD `\xe9` INT; SET NAMES utf8mb4":                                            "a COLUMN é",
		"ALTER TABLE a RENAME COLUMN s TO z":                                                                           "a COLUMN s; a COLUMN z",
		"ALTER TABLE a CHANGE n m INT, CHANGE m n INT":                                                                 "a COLUMN m; a COLUMN n",
		"ALTER TABLE a DROP m, ADD m INT DEFAULT 9 AFTER n":                                                            "a COLUMN m",
		"ALTER TABLE a MODIFY m INT NOT NULL":                                                                          "a COLUMN m",
		"ALTER TABLE a DROP PRIMARY KEY, ADD PRIMARY KEY (id, m)":                                                      "a COLUMN m",
		"ALTER TABLE a MODIFY id INT NOT NULL AUTO_INCREMENT":                                                          "a COLUMN id",
		"ALTER TABLE a CONVERT TO CHARACTER SET latin1":                                                                "a COLUMN s",
		"ALTER TABLE a ADD x INT AS (m * 2) VIRTUAL; ALTER TABLE a MODIFY m BIGINT":                                    "a COLUMN m; a COLUMN x",
		"TRUNCATE a":     rows,
		"REPAIR TABLE a": rows,
		"ALTER TABLE a ENGINE=MEMORY; ALTER TABLE a ENGINE=InnoDB":                                                rows,
		"RENAME TABLE a TO c, b TO a, c TO b":                                                                     rows,
		"ALTER TABLE a RENAME TO c; ALTER TABLE b RENAME AS a":                                                    rows,
		"ALTER TABLE a PARTITION BY HASH (id) PARTITIONS 1; ALTER TABLE a TRUNCATE PARTITION p0":                  rows,
		"ALTER TABLE b PARTITION BY HASH (id) PARTITIONS 1; ALTER TABLE b EXCHANGE PARTITION p0 WITH TABLE a":     rows,
		"DROP DATABASE t; CREATE DATABASE t; USE t; CREATE TABLE a (id INT PRIMARY KEY, z INT)":                   rows,
		"SET binlog_format = STATEMENT; DELETE FROM b; SET binlog_format = ROW":                                   rows,
		"SET sql_log_bin = 0; ALTER TABLE a ADD x DATE FIRST; SET sql_log_bin = 1; INSERT INTO a (id) VALUES (7)": rows,
	}
	if testkit.MariaDB() {
		cases["ALTER IGNORE TABLE a ADD UNIQUE (m)"] = rows
		cases["CREATE OR REPLACE TABLE a (id INT PRIMARY KEY)"] = rows
		cases["ALTER ONLINE TABLE IF EXISTS a WAIT 5 ADD IF NOT EXISTS n DATE, DROP IF EXISTS absent"] = ""
		cases["SET STATEMENT lock_wait_timeout = 5 FOR ALTER TABLE a ADD x UUID"] = "a COLUMN x"
		cases["SET binlog_alter_two_phase = ON; ALTER TABLE a ADD x INT FIRST, ALGORITHM=COPY"] = "a COLUMN x"
	}
	kit, s := start(t)
	for statements, want := range cases {
		t.Run(fmt.Sprintf("%.60q", statements), func(t *testing.T) {
			s.Exec(`DROP DATABASE t; CREATE DATABASE t CHARACTER SET utf8mb4; USE t;
				CREATE TABLE a (id INT PRIMARY KEY, n INT, m INT, s VARCHAR(9)); CREATE TABLE b LIKE a;
				INSERT INTO a VALUES (1, 1, 1, 'x'); INSERT INTO b SELECT * FROM a`)
			s := open(t, kit.For(t))
			log, from := s.log("a"), s.sync()
			kit.CDC.Kill()
			s.Exec(statements)
			s.Exec("SET sql_mode = DEFAULT; INSERT INTO a (id" + map[bool]string{true: ") VALUES (2)", false: ", m) VALUES (2, 2)"}[want == rows] + "; ALTER TABLE a ADD zz INT FIRST")
			kit.CDC.Start()
			s.sync()
			if want == rows {
				s.Want("1", "SELECT COUNT(*) > 0 FROM flexviews.mvlog_gaps WHERE kind = 'ROWS' AND uow_id > ? AND reason LIKE '%t.a%' AND reason NOT LIKE '%earlier definition%'", from)
			} else {
				s.Exec("DELETE FROM flexviews.mvlog_gaps WHERE column_name = 'zz'")
				s.wantGaps(want, from)
				s.Want("2 2", "SELECT id, m FROM "+log+" WHERE uow_id > ?", from)
			}
			from = s.sync()
			s.Exec("INSERT INTO a (zz, id" + map[bool]string{true: ") VALUES (4, 3)", false: ", m) VALUES (4, 3, 3)"}[want == rows])
			s.wantGaps("", from)
			s.Want("3 4", "SELECT id, zz FROM "+log+" WHERE uow_id > ?", from)
		})
	}
}

func TestKeyGapsNameTheKeys(t *testing.T) {
	_, s := start(t)
	s.Exec("CREATE TABLE a (id INT PRIMARY KEY, n INT NOT NULL, m INT NOT NULL, spare INT, KEY (m), KEY (spare), UNIQUE KEY u (n))")
	s.log("a")
	for _, step := range []struct{ statements, keys string }{
		{"ALTER TABLE a DROP KEY spare, ADD KEY plain (spare, n), ADD CHECK (id > 0); DROP INDEX plain ON a; ALTER TABLE a DROP spare", ""},
		{"ALTER TABLE a MODIFY id INT NOT NULL COMMENT 'key', ADD x INT", ""},
		{"ALTER TABLE a RENAME INDEX u TO w", "u; w"},
		{"ALTER TABLE a CHANGE n n2 INT NOT NULL", "w"},
		{"ALTER TABLE a MODIFY n2 BIGINT NOT NULL", "w"},
		{"DROP INDEX w ON a", "w"},
		{"ALTER TABLE a ADD UNIQUE (m)", "m; m_2"},
		{"ALTER TABLE a DROP KEY m_2, ADD y INT UNIQUE", "m_2; y"},
		{"CREATE UNIQUE INDEX z USING BTREE ON a (x); ALTER TABLE a ADD CONSTRAINT c UNIQUE (id, x)", "c; z"},
		{"ALTER TABLE a DROP CONSTRAINT c", "c"},
		{"ALTER TABLE a DROP PRIMARY KEY, ADD PRIMARY KEY (id, m)", "PRIMARY"},
	} {
		from := s.sync()
		s.Exec(step.statements)
		s.sync()
		s.Want(step.keys, "SELECT column_name FROM flexviews.mvlog_gaps WHERE kind <> 'COLUMN' AND uow_id > ? ORDER BY 1", from)
	}
}

func TestUnusedColumnsCostNoRebuildWhileBehind(t *testing.T) {
	kit, s := start(t)
	s.Exec("CREATE TABLE a (spare INT, id INT PRIMARY KEY, n INT); INSERT INTO a VALUES (0, 1, 10)")
	s.view("a", "id", "n")
	kit.CDC.Kill()
	s.Exec(`INSERT INTO a VALUES (0, 2, 20); ALTER TABLE a DROP spare, ADD other INT AFTER id; INSERT INTO a VALUES (3, 0, 30);
		ALTER TABLE a MODIFY n INT FIRST, ADD KEY (n); INSERT INTO a VALUES (40, 4, 0); ALTER TABLE a MODIFY other TEXT; UPDATE a SET n = n + 1;
		ALTER TABLE a DROP other; DELETE FROM a WHERE id = 1`)
	kit.CDC.Start()
	s.wantView("SELECT id, n FROM a", "INCREMENTAL", "")
}

func TestCopyAndSwapMigration(t *testing.T) {
	kit, s := start(t)
	s.Exec("CREATE TABLE a (id INT PRIMARY KEY, n INT, m INT); INSERT INTO a VALUES (1, 10, 100)")
	s.view("a", "id", "n")
	kit.CDC.Kill()
	for _, order := range []string{"id INT PRIMARY KEY, m INT, n INT", "n INT, id INT PRIMARY KEY, m INT"} { // rows alone cannot tell these apart
		s.Exec("CREATE TABLE _a_gho (" + order + `); INSERT INTO _a_gho (id, n, m) SELECT id, n, m FROM a;
			RENAME TABLE a TO _a_del, _a_gho TO a; DROP TABLE _a_del; UPDATE a SET n = n + 1`)
	}
	kit.CDC.Start()
	s.wantView("SELECT id, n FROM a", "REBUILD", "t.a")
	s.Exec("UPDATE a SET n = 7")
	s.wantView("SELECT id, n FROM a", "INCREMENTAL", "")
}

func TestViewOutlivesItsColumnAndItsTable(t *testing.T) {
	_, s := start(t)
	s.Exec("CREATE TABLE stock (id INT PRIMARY KEY, amount INT); INSERT INTO stock VALUES (1, 10)")
	s.view("stock", "id", "amount")
	s.Exec("ALTER TABLE stock DROP amount")
	s.Fails("amount", refresh)
	s.Want("1 10", "SELECT * FROM mv")
	s.Exec("ALTER TABLE stock ADD amount INT DEFAULT 5")
	s.wantView("SELECT id, amount FROM stock", "REBUILD", "amount")

	s.Exec("RENAME TABLE stock TO aside; INSERT INTO aside VALUES (2, 20)")
	s.Want("NULL", "SELECT flexviews.get_mvlog('t', 'stock')")
	s.Fails("stock", refresh)
	s.Want("1 5", "SELECT * FROM mv")
	s.Exec("RENAME TABLE aside TO stock")
	s.wantView("SELECT id, amount FROM stock", "REBUILD", "t.stock")
}

func TestOneTroublesomeTableStopsNoOther(t *testing.T) {
	for name, trouble := range map[string]string{
		"its log was dropped":    "DROP TABLE %s",
		"its log lost a column":  "ALTER TABLE %s DROP v",
		"its log is too narrow":  "ALTER TABLE %s MODIFY v CHAR(1)",
		"it keeps no rows":       "ALTER TABLE a ENGINE=" + by("BLACKHOLE", "MRG_MyISAM") + " /* %s */",
		"it has become a view":   "DROP TABLE a; CREATE TABLE under LIKE b; CREATE VIEW a AS SELECT * FROM under /* %s */",
		"it has too many fields": "ALTER TABLE a MODIFY v VARCHAR(65520) CHARACTER SET latin1 /* %s */",
	} {
		if name == "it keeps no rows" && testkit.MariaDB() {
			continue // its BLACKHOLE is a plugin
		}
		t.Run(name, func(t *testing.T) {
			_, s := start(t)
			s.Exec(createA + "; CREATE TABLE b LIKE a")
			log := s.log("a")
			s.log("b")
			s.Exec(fmt.Sprintf(trouble, log))
			s.Exec("BEGIN; INSERT INTO b VALUES (1, ''); INSERT INTO a VALUES (1, 'long'); INSERT INTO b VALUES (2, ''); COMMIT")
			s.sync()
			s.Want("a", "SELECT DISTINCT table_name FROM flexviews.mvlog_gaps JOIN flexviews.mvlogs USING (log_id) WHERE kind = 'ROWS'")
			s.Want("1; 2", "SELECT id FROM "+s.logOf("b"))

			if name == "it has become a view" {
				s.Exec("DROP VIEW a")
			}
			s.Exec("DROP TABLE IF EXISTS a; " + createA)
			from := s.sync()
			s.Exec("INSERT INTO a VALUES (9, 'sound')")
			s.wantGaps("", from)
			s.Want("9 sound", "SELECT id, v FROM "+log+" WHERE uow_id > ?", from)
		})
	}
}

func TestCascades(t *testing.T) {
	kit, s := start(t)
	s.Exec(`CREATE TABLE top (id INT PRIMARY KEY, name TEXT);
		CREATE TABLE mid (id INT PRIMARY KEY, top_id INT, KEY (top_id), FOREIGN KEY (top_id) REFERENCES top (id) ON DELETE CASCADE ON UPDATE CASCADE);
		CREATE TABLE leaf (id INT PRIMARY KEY, mid_id INT, FOREIGN KEY (mid_id) REFERENCES mid (id) ON DELETE SET NULL ON UPDATE CASCADE);
		CREATE TABLE loose (id INT PRIMARY KEY, top_id INT);
		INSERT INTO top SELECT i, '' FROM ` + numbers(1, 9) + `; INSERT INTO mid SELECT id, id FROM top; INSERT INTO leaf SELECT id, id FROM top;
		INSERT INTO loose VALUES (5, 5), (6, 6), (7, 7)`)
	s.log("leaf")
	s.log("loose")
	logged := s.Text("SHOW VARIABLES LIKE 'innodb_native_foreign_keys'") == "innodb_native_foreign_keys OFF"
	for _, step := range []struct{ statements, gaps string }{
		{"UPDATE top SET name = 'x'; INSERT INTO top VALUES (20, ''); UPDATE mid SET top_id = 20 WHERE id = 9", ""},
		{"UPDATE top SET id = 10 WHERE id = 1", ""}, // reaches mid, but not the key that leaf refers to
		{"UPDATE mid SET id = 10 WHERE id = 1", "leaf ROWS"},
		{"DELETE FROM top WHERE id = 2", "leaf ROWS"},
		{"SET foreign_key_checks = 0; DELETE FROM top WHERE id = 3; SET foreign_key_checks = 1", ""},
		{"ALTER TABLE mid ADD lead_in INT FIRST; UPDATE mid SET lead_in = 1; ALTER TABLE mid DROP lead_in", ""},
		{"ALTER TABLE mid RENAME COLUMN id TO code; UPDATE mid SET top_id = 20 WHERE code = 8", ""},
		{"RENAME TABLE top TO summit; DELETE FROM summit WHERE id = 4; RENAME TABLE summit TO top", "leaf ROWS"},
		{"ALTER TABLE loose ADD CONSTRAINT f FOREIGN KEY (top_id) REFERENCES top (id) ON UPDATE CASCADE; UPDATE top SET id = 50 WHERE id = 5; ALTER TABLE loose DROP FOREIGN KEY f", "loose ROWS"},
		{"UPDATE top SET id = 60 WHERE id = 6", ""},
	} {
		from := s.sync()
		kit.CDC.Kill()
		s.Exec(step.statements)
		kit.CDC.Start()
		if logged && step.statements[:6] != "RENAME" { // MySQL 9.6 logs the children's rows
			step.gaps = ""
		}
		if got := s.gapsAfter(from); got != step.gaps {
			t.Errorf("%s: gaps are %q, want %q", step.statements, got, step.gaps)
		}
	}
}
