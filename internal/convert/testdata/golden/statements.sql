-- Every kind of statement; with a comment that holds a ; and a '.
USE shop;

CREATE MATERIALIZED VIEW daily_sales AS
SELECT DATE(placed) AS day, COUNT(*) AS orders, SUM(total) AS revenue
FROM orders
WHERE status <> 'void'   # not "cancelled"
GROUP BY day
ORDER BY day DESC;

create or replace materialized view reports.big_days (day, revenue)
  into audit.changes settings target_lag = 0.5, pause_on_start = true, mv_preferred_exec_node = 'w1'
as select day, revenue from daily_sales where revenue > 1000;

CREATE MATERIALIZED VIEW IF NOT EXISTS reports.top_ten REFRESH COMPLETE AS
WITH ranked AS (SELECT id, RANK() OVER (ORDER BY total DESC) AS place, EXTRACT(YEAR FROM placed) AS year FROM orders)
SELECT * FROM ranked JOIN (items, shop.products) ON items.order_id = ranked.id OFFSET 0 ROWS FETCH FIRST 10 ROWS ONLY
SETTINGS target_lag = 3600;

REFRESH MATERIALIZED VIEW daily_sales;
DROP MATERIALIZED VIEW IF EXISTS reports.big_days, reports.top_ten;
DROP MATERIALIZED VIEW `daily_sales`
