package bindings_test

import (
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"flexviews/internal/api"
	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
)

func TestTheClientCarriesIdsNullsAndResults(t *testing.T) {
	kit := testkit.New(t)
	s := kit.Session()
	s.Exec("CREATE TABLE a (id INT PRIMARY KEY); INSERT INTO a VALUES (1)")
	db := kit.DB()
	db.SetMaxIdleConns(0) // every call gets another connection
	ctx, client := t.Context(), api.New(db)

	if id, err := client.GetID(ctx, "t", "mv"); id.Valid || err != nil {
		t.Fatalf("the id of no view is %v, %v", id, err)
	}
	id, err := client.Create(ctx, "t", "mv", "INCREMENTAL")
	testkit.Must(t, err)
	testkit.Must(t, client.CreateMvlog(ctx, "t", "a"))
	testkit.Must(t, client.AddTable(ctx, id, "t", "a", "a", sql.Null[string]{}))
	testkit.Must(t, client.AddExpr(ctx, id, "COUNT", "*", "n"))
	testkit.Must(t, client.Enable(ctx, id))
	copied, err := client.Copy(ctx, id, "t", "other")
	testkit.Must(t, err)
	s.Want("1 1", "SELECT flexviews.get_id('t', 'mv') = ?, flexviews.get_id('t', 'other') = ?", id, copied)

	s.Exec("INSERT INTO a VALUES (2)")
	uow, err := client.CurrentUOW(ctx)
	testkit.Must(t, err)
	s.Exec("INSERT INTO a VALUES (3)")
	testkit.Must(t, client.Refresh(ctx, id, "BOTH", uow))
	s.Want("2", "SELECT n FROM mv")

	query, err := client.GetSQL(ctx, id)
	testkit.Must(t, err)
	s.Want("3", query.V)
	if sets, err := client.CallGetSQL(ctx, id); err != nil || len(sets) != 1 || sets[0].Rows[0][0].String != query.V {
		t.Fatalf("CALL get_sql gives %v, %v", sets, err)
	}
	if sets, err := client.Explain(ctx, id); err != nil || len(sets) == 0 || len(sets[0].Rows) == 0 {
		t.Fatalf("explain gives %v, %v", sets, err)
	}
	testkit.WantError(t, client.Refresh(ctx, id, "SOON", sql.Null[int64]{}), "SOON")
}

const usersProgram = `package main

import (
	"context"
	"database/sql"
	"fmt"
	"os"

	_ "github.com/go-sql-driver/mysql"

	"example.com/app/views"
)

func main() {
	db, _ := sql.Open("mysql", "root@tcp("+os.Args[1]+")/?parseTime=true")
	fmt.Println(views.New(db).RefreshAll(context.Background(), "BOTH", sql.Null[int64]{}))
	var row views.TMyViewRow
	fmt.Println(db.QueryRow(views.TMyViewRowQuery).Scan(row.Fields()...))
	fmt.Println(row.ID, row.UnitPrice.V, row.UnitPrice2.Valid, row.X表.V, row.Fields2.V.Year(), row.Type.V)
	var change views.TAChange
	fmt.Println(db.QueryRow(views.TAChangeQuery).Scan(change.Fields()...), change.DMLType, change.ID.V)
}
`

func TestThePackageWorksInAUsersModule(t *testing.T) {
	const schema = "odd `\"name\\?"
	kit := testkit.Shared(t)
	kit.Install(schema)
	kit.StartCDC("--schema=" + schema)
	s := kit.Session()
	s.Exec("CREATE TABLE a (id BIGINT UNSIGNED PRIMARY KEY, `unit price` DECIMAL(30,2), unit_price INT, `表` TEXT, fields DATE, `type``` VARBINARY(2))")
	kit.Convert("CREATE MATERIALIZED VIEW `my view` AS SELECT * FROM a; CREATE MATERIALIZED VIEW my_view AS SELECT COUNT(*) AS n FROM a;", "--schema="+schema)
	s.Exec("INSERT INTO a VALUES (18446744073709551615, 1234567890123456789.10, NULL, 'é', '2020-02-03', X'01FF')")

	module := t.TempDir()
	testkit.Must(t, os.Mkdir(filepath.Join(module, "views"), 0o700))
	_, err := testkit.Run(t, "", "fvgen", append([]string{"go", "--package=views", "--schema=" + schema, "-o", module + "/views/views.go"}, kit.Server.LoginFlags()...)...)
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(filepath.Join(module, "main.go"), []byte(usersProgram), 0o600))
	for _, name := range []string{"go.mod", "go.sum"} { // ours, so that the driver is at hand
		text, err := os.ReadFile("../../" + name)
		testkit.Must(t, err)
		testkit.Must(t, os.WriteFile(filepath.Join(module, name), []byte(strings.Replace(string(text), "module flexviews", "module example.com/app", 1)), 0o600))
	}
	output, err := testserver.Output(exec.CommandContext(t.Context(), "go", "run", "-C", module, ".", kit.Server.Address()), "")
	testkit.Must(t, err)
	if want := "<nil>\n<nil>\n18446744073709551615 1234567890123456789.10 false é 2020 [1 255]\n<nil> 1 18446744073709551615\n"; output != want {
		t.Fatalf("got:\n%s\nwant:\n%s", output, want)
	}
}
