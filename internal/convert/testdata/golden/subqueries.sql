CREATE MATERIALIZED VIEW filters AS
SELECT id FROM customers
WHERE EXISTS (SELECT 1 FROM orders WHERE customer_id = customers.id) AND id NOT IN (SELECT customer_id FROM bans);

CREATE MATERIALIZED VIEW counted AS
SELECT c.id, (SELECT COUNT(*) FROM orders o WHERE o.customer_id = c.id) AS orders FROM customers c;

CREATE MATERIALIZED VIEW above_average AS
SELECT customer_id, ROUND(AVG(total), 1) AS mean FROM orders GROUP BY 1 HAVING mean > (SELECT AVG(total) FROM orders);
