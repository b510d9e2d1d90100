package main

import (
	"context"
	"fmt"
	"time"

	"flexviews/internal/rowset"
	"flexviews/internal/star"
)

const (
	sales = `SELECT i.item_category AS category, d.year, SUM(f.qty * f.amt) AS revenue, COUNT(*) AS orders
  FROM fact f JOIN dim_item i ON i.item_id = f.item_id JOIN dim_date d ON d.date_id = f.date_id
  WHERE f.status = 'CLOSED'
  GROUP BY i.item_category, d.year`
	topSales = "SELECT * FROM sales ORDER BY revenue DESC LIMIT 4"
	salesID  = "flexviews.get_id('shop', 'sales')"
)

func (d *demo) define(ctx context.Context) error {
	const statement = "CREATE MATERIALIZED VIEW sales AS\n  " + sales + ";"
	heading("Defining a view: fvgen convert --database=shop | mysql")
	fmt.Println(">", statement)
	if err := d.pipe(ctx, statement, "convert", "--database=shop"); err != nil {
		return err
	}
	return d.show(ctx, topSales)
}

func (d *demo) refresh(ctx context.Context) error {
	heading("Changing rows, then refreshing")
	for _, change := range []string{
		fmt.Sprintf("INSERT INTO fact VALUES (%d, 7, 1000, 42, 3, 999999.00, 'CLOSED')", d.facts),
		"UPDATE fact SET status = 'OPEN' WHERE id < 200",
		"DELETE FROM fact WHERE id BETWEEN 200 AND 299",
		"UPDATE dim_item SET item_category = 'category 7' WHERE item_id = 8",
	} {
		if _, err := d.exec(ctx, change); err != nil {
			return err
		}
	}
	d.facts++
	refresh, err := d.exec(ctx, "CALL flexviews.refresh("+salesID+", 'BOTH', NULL)")
	if err != nil {
		return err
	}
	if err := d.show(ctx, topSales); err != nil {
		return err
	}
	if err := d.compare(ctx); err != nil {
		return err
	}
	start := time.Now()
	if _, err := d.conn.ExecContext(ctx, "CREATE TABLE rebuilt AS "+sales); err != nil {
		return err
	}
	rebuild := time.Since(start).Round(time.Millisecond)
	fmt.Printf("The refresh took %v. A rebuild takes %v, %.0f times as long.\n", refresh, rebuild, rebuild.Seconds()/refresh.Seconds())
	return nil
}

func (d *demo) compare(ctx context.Context) error {
	if err := rowset.Compare(ctx, d.conn, "sales", sales); err != nil {
		return err
	}
	fmt.Println("Every row of the view equals the query's.")
	return nil
}

func (d *demo) follow(ctx context.Context) error {
	const bursts, burst, patience = 6, 100, 30 * time.Second
	heading("Letting the view follow live writes by itself")
	if _, err := d.exec(ctx, "CALL flexviews.set_option("+salesID+", 'target_lag', 0)"); err != nil {
		return err
	}
	var want int
	if err := d.conn.QueryRowContext(ctx, "SELECT COUNT(*) FROM fact WHERE status = 'CLOSED'").Scan(&want); err != nil {
		return err
	}
	for range bursts {
		time.Sleep(400 * time.Millisecond) // for the reader's eye
		result, err := d.conn.ExecContext(ctx, star.Insert("fact", d.facts, burst)+" AND status = 'CLOSED'")
		if err != nil {
			return err
		}
		committed := time.Now()
		added, _ := result.RowsAffected() // the driver's never fails
		d.facts, want = d.facts+burst, want+int(added)
		for got := 0; got != want; time.Sleep(time.Millisecond) {
			if err := d.conn.QueryRowContext(ctx, "SELECT SUM(orders) FROM sales").Scan(&got); err != nil {
				return err
			}
			if time.Since(committed) > patience {
				return fmt.Errorf("after %v the view has %d orders, not %d", patience, got, want)
			}
		}
		fmt.Printf("%d more orders committed; the view shows %d after %v\n", added, want, time.Since(committed).Round(time.Millisecond))
	}
	return d.compare(ctx)
}
