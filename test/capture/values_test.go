package capture_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestRandomTablesAreLoggedBitForBit(t *testing.T) {
	_, s := start(t)
	charsets := s.Column("SELECT character_set_name FROM information_schema.character_sets WHERE character_set_name <> 'filename' ORDER BY 1")
	s.Exec(`SET sql_mode = 'ALLOW_INVALID_DATES', time_zone = '-03:30';
		CREATE TABLE origins (id INT PRIMARY KEY, tiny TINYBLOB, plain BLOB, medium MEDIUMBLOB, huge LONGBLOB, fixed BINARY(3), bits BIT(9), moment TIMESTAMP(2) NULL);
		INSERT INTO origins VALUES (1, x'ff', x'00275c', x'', x'80', x'01', 257, '2020-01-02 03:04:05.67')`)
	for seed := range uint64(40) {
		d := dice{rand.New(rand.NewPCG(seed, 3)), []string{charsets[int(seed)%len(charsets)], charsets[len(charsets)-1-int(seed)%len(charsets)], "utf8mb4"}}
		checkRandomTable(session{s.Session, t}, d, fmt.Sprint("seed_", seed))
	}
}

// checkRandomTable compares each image in the log with the row as the server showed it. Some columns are there when
// the log starts, and an ALTER adds the others.
func checkRandomTable(s session, d dice, table string) {
	types := d.types()
	d.Shuffle(len(types), func(i, j int) { types[i], types[j] = types[j], types[i] })
	declared, bits := make([]string, len(types)), []string{"id"}
	for i, column := range types {
		declared[i] = fmt.Sprintf("c%d %s", i, column.declared)
		bits = append(bits, fmt.Sprintf(column.bits, fmt.Sprint("c", i)))
	}
	early := d.IntN(len(types))
	s.Exec(fmt.Sprintf("CREATE TABLE %s (%s)", table, strings.Join(slices.Concat([]string{"id INT PRIMARY KEY"}, declared[:early]), ", ")))
	log := s.log(table)
	s.Exec(fmt.Sprintf("ALTER TABLE %s ADD %s", table, strings.Join(declared[early:], ", ADD ")))
	from := s.sync()

	assignments := func() string {
		all := make([]string, len(types))
		for i, column := range types {
			all[i] = fmt.Sprintf("c%d = %s", i, pick(d, "NULL", column.value(), column.value(), column.value(), column.value()))
		}
		return strings.Join(all, ", ")
	}
	var want [][]string
	note := func(sign, id int) {
		want = append(want, s.Rows(fmt.Sprintf("SELECT %d, %s FROM %s WHERE id = %d", sign, strings.Join(bits, ", "), table, id))...)
	}
	for id := range 5 {
		s.Exec(fmt.Sprintf("INSERT INTO %s SET id = %d, %s", table, id, assignments()))
		note(1, id)
		note(-1, id)
		s.Exec(fmt.Sprintf("UPDATE %s SET id = id + 100, %s WHERE id = %d", table, assignments(), id))
		note(1, id+100)
		note(-1, id+100)
		s.Exec("DELETE FROM " + table)
	}
	s.Exec("ALTER TABLE " + table + " ADD spare INT") // which must leave the other columns of the log alone
	s.wantGaps(table+" COLUMN spare", from)
	got := s.Rows(fmt.Sprintf("SELECT dml_type, %s FROM %s ORDER BY uow_id, fv$gsn", strings.Join(bits, ", "), log))
	if len(got) != len(want) {
		s.t.Fatalf("%s: the log has %d images, want %d", table, len(got), len(want))
	}
	for row := range want {
		for cell := range want[row] {
			if got[row][cell] != want[row][cell] {
				s.t.Errorf("%s, image %d, %.60s:\n got %.300q\nwant %.300q", table, row, slices.Concat([]string{"dml_type", "id"}, declared)[cell], got[row][cell], want[row][cell])
			}
		}
	}
}

func TestBlobsUpToThePacketLimit(t *testing.T) {
	_, s := startPrivate(t, "--max-allowed-packet=4M")
	s.Exec("CREATE TABLE a (id INT PRIMARY KEY, b LONGBLOB, c LONGTEXT CHARACTER SET utf16, j JSON)")
	log := s.log("a")
	// Each byte needs an escape, and the row is larger than a packet.
	s.Exec(`INSERT INTO a VALUES (1, REPEAT(x'275c', 2 * 1024 * 1024 - 100), REPEAT('é', 1000000), JSON_ARRAY(REPEAT('"🌲', 400000), 1.50)), (2, x'ff', '', NULL)`)
	s.Exec("XA START 'x'; INSERT INTO a VALUES (3, REPEAT(x'ff', 3000000), NULL, NULL); XA END 'x'; XA PREPARE 'x'; XA COMMIT 'x'")
	s.wantEachOnce("a", 3)
	const digests = "SELECT id, SHA2(b, 224), SHA2(c, 224), SHA2(j, 224) FROM %s ORDER BY id"
	s.Want(s.Text(fmt.Sprintf(digests, "a")), fmt.Sprintf(digests, log))
}

func TestColumnsNamedLikeTheLogsOwn(t *testing.T) {
	_, s := start(t)
	s.Exec("CREATE TABLE `o'd``d 表` (uow_id INT PRIMARY KEY, DML_TYPE INT, `a``b?` INT)")
	log := s.log("o'd`d 表")
	s.Exec("ALTER TABLE `o'd``d 表` ADD fv$gsn INT; INSERT INTO `o'd``d 表` VALUES (70, 80, 90, 100)")
	s.sync()
	s.Want("1 70 80 90 100", "SELECT dml_type, fv$own$uow_id, fv$own$DML_TYPE, `a``b?`, fv$own$fv$gsn FROM "+log)
}

func TestHiddenColumns(t *testing.T) {
	_, s := start(t)
	s.Exec(by("SET sql_generate_invisible_primary_key = ON; CREATE TABLE a (id INT, body TEXT, secret INT INVISIBLE DEFAULT 7, KEY ((id + 1)))",
		"CREATE TABLE a (id INT, body TEXT, secret INT INVISIBLE DEFAULT 7, UNIQUE (body)) WITH SYSTEM VERSIONING"))
	log := s.log("a")
	s.Exec("INSERT INTO a VALUES (1, 'x'); UPDATE a SET id = 2; DELETE FROM a")
	s.wantGaps("", 0)
	s.Want("1 1 x 7; -1 1 x 7; 1 2 x 7; -1 2 x 7", "SELECT dml_type, id, body, secret FROM "+log+" ORDER BY fv$gsn")
}

// Many rows of simple types go through LOAD DATA where the server allows it, and must come out the same either way.
func TestManyRowsAreLoggedBitForBit(t *testing.T) {
	for _, load := range []string{"ON", "OFF"} {
		t.Run("local_infile="+load, func(t *testing.T) {
			_, s := startPrivate(t, "--local-infile="+load)
			s.Exec("SET sql_mode = 'ALLOW_INVALID_DATES'")
			for seed := range uint64(8) {
				checkSimpleRows(s, dice{rand.New(rand.NewPCG(seed, 4)), []string{"utf8mb4", "utf8mb3"}}, fmt.Sprint("seed_", seed))
			}
			if loads := s.Text("SHOW GLOBAL STATUS LIKE 'Com_load'"); (loads == "Com_load 0") != (load == "OFF") {
				t.Fatalf("the server counts %s", loads)
			}
			s.Exec(createA)
			s.Exec("ALTER TABLE " + s.log("a") + " MODIFY v CHAR(1); INSERT INTO a SELECT i, 'too long' FROM " + numbers(0, 2000))
			s.wantGaps("a ROWS", 0)
		})
	}
}

func checkSimpleRows(s session, d dice, table string) {
	simple := regexp.MustCompile(`^(\w*INT|DECIMAL|FLOAT|DOUBLE|DATE|TIME|\w*CHAR|\w*TEXT)`)
	types := slices.DeleteFunc(d.types(), func(c columnType) bool {
		return !simple.MatchString(c.declared) || strings.HasSuffix(c.declared, "COMPRESSED")
	})
	types = append(types, columnType{"VARCHAR(9) CHARSET latin1", func() string { return pick(d, "'NULL'", `'\\N'`, "'),('", `''','''`, `'\\'`, "''") }, rawBits})
	declared, bits, rows := []string{"id INT"}, []string{"id"}, make([]string, 400)
	for i, column := range types {
		declared, bits = append(declared, fmt.Sprintf("c%d %s", i, column.declared)), append(bits, fmt.Sprintf(column.bits, fmt.Sprint("c", i)))
	}
	for id := range rows {
		rows[id] = fmt.Sprint(id)
		for _, column := range types {
			rows[id] += "," + pick(d, "NULL", column.value(), column.value(), column.value())
		}
	}
	s.Exec("CREATE TABLE " + table + " (" + strings.Join(declared, ", ") + ")")
	log := s.log(table)
	s.Exec("INSERT INTO " + table + " VALUES (" + strings.Join(rows, "),(") + ")")
	s.wantGaps("", 0)
	query := "SELECT " + strings.Join(bits, ", ") + " FROM %s ORDER BY id"
	if !slices.Equal(s.Column(fmt.Sprintf(query, log)), s.Column(fmt.Sprintf(query, table))) {
		s.t.Fatalf("the log of %s differs from it", table)
	}
}
