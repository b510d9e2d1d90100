-- names of columns
select name, ( city ), id+1, 'text', 1.50, upper( name ), -id, customers.code, t.customers.boss, tier 'level' from customers;
-- unaliased aggregates
SELECT status, count(*), Sum(total), COUNT(DISTINCT(customer_id)), STD(total), VARIANCE(total), MAX(DISTINCT total), SUM(ALL total) FROM orders GROUP BY status ORDER BY 2 DESC;
-- comma join with no aliases
SELECT name, SUM(qty * price) AS spent FROM customers, orders, items, products
WHERE customer_id = id AND orders.order_id = items.order_id AND items.sku = products.sku AND status = "paid" GROUP BY id, name;
-- stars
SELECT *, total * 2 AS twice FROM customers JOIN orders ON customer_id = id;
-- star after USING
SELECT * FROM orders JOIN items USING (order_id) LEFT JOIN products USING (sku);
-- star after RIGHT JOIN USING
SELECT * FROM items RIGHT JOIN products USING (sku);
-- the column of USING is the preserved side's
SELECT sku, items.sku AS sold, COUNT(qty) AS n FROM items RIGHT JOIN products USING (sku) GROUP BY sku, items.sku;
-- NATURAL JOIN (needs a server)
SELECT * FROM orders NATURAL JOIN items NATURAL LEFT JOIN products;
-- unqualified columns inside a nested join (needs a server)
SELECT name, qty FROM orders JOIN items USING (order_id) RIGHT JOIN customers ON id = customer_id;
-- a join without a condition before parentheses
SELECT g.n, o.order_id, i.qty, p.sku, c.id FROM tags g JOIN (items i RIGHT JOIN orders o ON o.order_id = i.order_id LEFT JOIN products p ON p.sku = i.sku)
LEFT JOIN customers c ON c.id = o.customer_id;
-- a comma binds less than RIGHT JOIN
SELECT g.n, i.qty, p.sku FROM tags g, items i RIGHT JOIN products p ON p.sku = i.sku;
-- CROSS JOIN binds as much as RIGHT JOIN
SELECT g.n, i.qty, p.sku FROM tags g CROSS JOIN items i RIGHT JOIN products p ON p.sku = i.sku;
-- nested joins without parentheses
SELECT c.id, i.qty FROM customers c LEFT JOIN orders o JOIN items i ON i.order_id = o.order_id ON o.customer_id = c.id;
-- hints
SELECT /*+ NO_ICP(o) */ STRAIGHT_JOIN o.total, p.order FROM orders o FORCE INDEX (PRIMARY) STRAIGHT_JOIN products p ON p.`order` = o.order_id;
-- constants on the optional side
SELECT c.id, d.flag, d.state FROM customers c LEFT JOIN (SELECT customer_id, 1 AS flag, COALESCE(status, '?') AS state FROM orders) d ON d.customer_id = c.id;
-- GROUP BY an alias
SELECT DATE_FORMAT(placed, '%Y-%m') AS month, SUM(total) AS revenue FROM orders GROUP BY month HAVING revenue > 7 AND month > '2024';
-- GROUP BY prefers a column to an alias
SELECT DATE(placed) AS placed, COUNT(*) AS n FROM orders GROUP BY placed;
-- GROUP BY prefers a column that the alias does not use (needs a server)
SELECT customer_id + 0 AS status, COUNT(*) AS n FROM orders WHERE customer_id = 1 GROUP BY status;
-- HAVING prefers an alias to a column
SELECT customer_id, SUM(total) AS total FROM orders GROUP BY customer_id HAVING total > 30 AND MAX(total) < 50;
-- HAVING without groups
SELECT order_id, total * 2 AS twice FROM orders HAVING twice > 15;
-- a key inside an expression
SELECT year(placed) * 100 + COUNT(*) AS x, 'all' AS label FROM orders o GROUP BY YEAR( o.placed );
-- a constant key
SELECT 'all' AS label, COUNT(*) AS n FROM orders GROUP BY 1;
-- columns that depend on the key
SELECT c.id, c.name, CONCAT(c.name, c.city) AS label, c.tier, COUNT(o.order_id) AS n FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id;
-- columns that depend on the key through a join
SELECT o.customer_id, c.name, SUM(o.total) AS spent FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY o.customer_id;
-- a grouped star (needs a server)
SELECT c.*, COUNT(*) AS n FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.id;
-- AVG keeps its digits inside an expression
SELECT AVG(customer_id) AS mean, AVG(customer_id) * 10000 AS scaled, 1000 * (SELECT AVG(n) FROM tags WHERE n < 5) AS other FROM orders WHERE status = 'paid';
-- AVG keeps its digits until it is rounded or compared
SELECT ROUND(AVG(id) * 1000, 2) AS a, TRUNCATE(100 * -AVG(id), 4) AS b, FORMAT(AVG(id), 6) AS c, CAST(AVG(id) AS DECIMAL(9, 7)) AS d, AVG(id) > 2.33331 AS e,
  ROUND(AVG(id), 6) AS f, CONCAT(AVG(id)) AS g, 3 - AVG(id) AS h,
  1000 * (7 * AVG(id)) AS i, AVG(id) / 8 AS j, 1000 / AVG(id) AS k, 1000 * COALESCE(AVG(id), 0) AS l FROM customers WHERE id IN (1, 2, 4);
-- DISTINCT over aggregates
SELECT DISTINCT COUNT(*) AS n, 1 AS one FROM orders GROUP BY customer_id;
-- JSON
SELECT JSON_UNQUOTE(JSON_EXTRACT(meta, '$.via')) AS via, COUNT(*) AS n FROM orders GROUP BY 1;
-- unqualified columns in EXISTS
SELECT name FROM customers WHERE EXISTS (SELECT * FROM orders WHERE customer_id = id AND status = 'paid' LIMIT 1);
-- IN with a column of the same name
SELECT order_id FROM orders WHERE order_id IN (SELECT order_id FROM items WHERE qty > 1);
-- a subquery shadows its table
SELECT id FROM customers WHERE id NOT IN (SELECT boss FROM customers WHERE boss IS NOT NULL) AND NOT NOT EXISTS (SELECT 1 FROM orders);
-- the COUNT bug
SELECT c.id, (SELECT COUNT(*) + 1 FROM orders o WHERE o.customer_id = c.id) AS n, (SELECT COUNT(*) FROM orders o WHERE o.customer_id = c.id HAVING COUNT(*) < 2) AS few,
  (SELECT COUNT(*) FROM orders o WHERE o.customer_id = c.id GROUP BY o.customer_id) AS grouped, (SELECT BIT_AND(order_id) FROM orders WHERE customer_id = c.id) AS bits
FROM customers c;
-- a correlation across types
SELECT o.order_id, (SELECT COUNT(*) FROM customers c WHERE c.code = o.customer_id) AS n FROM orders o;
-- a correlation across collations
SELECT c.id, (SELECT SUM(g.n) FROM tags g WHERE g.word = c.name) AS n FROM customers c;
-- a correlation that is no equality
SELECT a.order_id, (SELECT SUM(b.total) FROM orders b WHERE b.order_id <= a.order_id) AS running FROM orders a;
-- a lookup
SELECT o.order_id, (SELECT name FROM customers c WHERE c.id = o.customer_id) AS name, (SELECT DISTINCT city FROM customers WHERE id = 4) AS city FROM orders o;
-- the latest of each
SELECT c.id, o.total FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.placed = (SELECT MAX(x.placed) FROM orders x WHERE x.customer_id = c.id);
-- a subquery on the optional side
SELECT c.id, o.total FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND c.id <= (SELECT SUM(i.qty) FROM items i WHERE i.order_id = o.order_id);
-- a subquery in ON that depends on both sides
SELECT c.id, o.total FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND NOT EXISTS (SELECT 1 FROM orders x WHERE x.customer_id = c.id AND x.placed > o.placed);
-- a subquery on the preserved side, with one of its own
SELECT c.id, i.qty FROM customers c LEFT JOIN (orders o JOIN items i ON i.order_id = o.order_id)
ON o.customer_id = c.id AND c.id IN (SELECT g.n FROM tags g WHERE g.n < (SELECT MAX(p.price) FROM products p));
-- subqueries as values and under OR
SELECT c.id, c.boss IN (SELECT customer_id FROM orders) AS has, c.id > ALL (SELECT n FROM tags) AS above FROM customers c
WHERE c.city = 'Rome' OR EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id);
-- relational division
SELECT o.order_id FROM orders o WHERE NOT EXISTS (SELECT 1 FROM products p WHERE p.price > 0 AND NOT EXISTS (SELECT 1 FROM items i WHERE i.sku = p.sku AND i.order_id = o.order_id));
-- rows
SELECT order_id FROM orders WHERE (customer_id, total) IN (SELECT customer_id, MAX(total) FROM orders GROUP BY customer_id) AND (status, 1) = (SELECT MAX(status), 1 FROM orders);
-- a subquery in HAVING
SELECT customer_id, SUM(total) / (SELECT SUM(total) FROM orders) AS share FROM orders GROUP BY customer_id HAVING SUM(total) > (SELECT AVG(total) FROM orders);
-- IN a union
SELECT id FROM customers WHERE id IN (SELECT n FROM tags UNION SELECT qty FROM items);
-- no FROM
SELECT (SELECT COUNT(*) FROM orders) AS orders, (SELECT MAX(id) FROM customers) AS newest;
-- a table of constants
SELECT s.status, COUNT(o.order_id) AS n FROM (SELECT 1 AS rank_, 2 AS status UNION ALL SELECT 2, 1) s LEFT JOIN orders o ON o.customer_id = s.status GROUP BY s.status;
-- NULL and strings in a union take the other branch's type
SELECT id, name, NULL AS total, 'c' AS kind FROM customers UNION ALL SELECT NULL, 'ANN', SUM(total), NULL FROM orders;
-- UNION, then UNION ALL
SELECT city FROM customers UNION SELECT 'none' FROM orders UNION ALL (SELECT city FROM customers ORDER BY id) ORDER BY 1;
-- DISTINCT over the groups of a union
SELECT DISTINCT COUNT(*) AS n FROM (SELECT id FROM customers UNION ALL SELECT customer_id FROM orders) u WHERE id < 4 GROUP BY id HAVING COUNT(*) < 9;
-- a union of stars
SELECT * FROM orders WHERE total > 8 UNION ALL SELECT * FROM orders WHERE status = 'paid';
-- a CTE used twice
WITH RECURSIVE spent (who, amount) AS (SELECT customer_id, SUM(total) FROM orders GROUP BY 1), tags AS (SELECT * FROM spent WHERE amount > 5)
SELECT a.who, b.who AS richer FROM tags a LEFT JOIN spent b ON b.amount > a.amount;
-- a CTE of a star
WITH paid AS (SELECT * FROM orders WHERE status = 'paid') SELECT name, total FROM paid JOIN customers ON id = customer_id;
