CREATE MATERIALIZED VIEW outer_joins AS
SELECT c.name, o.id, i.qty
FROM orders o JOIN items i ON i.order_id = o.id RIGHT JOIN customers c ON c.id = o.customer_id;

CREATE MATERIALIZED VIEW merged AS
WITH paid AS (SELECT * FROM orders WHERE status = 'paid')
SELECT c.name, p.total FROM customers c LEFT JOIN paid p ON p.customer_id = c.id;

CREATE MATERIALIZED VIEW not_merged AS
SELECT c.name, p.flag FROM customers c LEFT JOIN (SELECT customer_id, 1 AS flag FROM orders) p ON p.customer_id = c.id;

CREATE MATERIALIZED VIEW renamed AS
SELECT d.doc->>'$.a' AS a, CAST((SELECT MAX(x.id) FROM orders x) AS DATETIME(3)) AS newest FROM (SELECT COALESCE(meta, '{}') FROM orders) AS d (doc);

CREATE MATERIALIZED VIEW shared_columns AS SELECT * FROM items JOIN stock USING (product_id);

CREATE MATERIALIZED VIEW united AS
SELECT id, name, NULL AS total FROM customers UNION SELECT id, 'order', total FROM orders;
