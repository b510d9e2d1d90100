CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(20) NOT NULL, city VARCHAR(20), code VARCHAR(4), tier ENUM('gold', 'basic'), boss INT) COLLATE utf8mb4_unicode_ci;
CREATE TABLE orders (order_id INT PRIMARY KEY, customer_id INT, status VARCHAR(8), placed DATETIME, total DECIMAL(8,2), meta JSON) COLLATE utf8mb4_unicode_ci;
CREATE TABLE items (order_id INT NOT NULL, sku VARCHAR(8) NOT NULL, qty INT, PRIMARY KEY (order_id, sku)) COLLATE utf8mb4_unicode_ci;
CREATE TABLE products (sku VARCHAR(8) PRIMARY KEY, title TEXT, price DECIMAL(6,2), `order` INT) COLLATE utf8mb4_unicode_ci;
CREATE TABLE tags (word VARCHAR(20) COLLATE utf8mb4_bin, n INT);
INSERT INTO customers VALUES (1, 'Ann', 'Oslo', '1', 'gold', NULL), (2, 'Bo', 'Rome', '01', 'basic', 1), (3, 'ann', NULL, '2', NULL, 1), (4, 'Cy', 'Oslo', NULL, 'gold', 2);
INSERT INTO orders VALUES (1, 1, 'paid', '2024-01-05 10:00', 10, '{"via": "web"}'), (2, 1, 'open', '2024-01-05 11:00', 25.5, NULL),
  (3, 2, 'paid', '2024-02-01 09:00', 7, '{"via": "app"}'), (4, 1, 'paid', '2025-02-01 09:00', 1, '{}');
INSERT INTO items VALUES (1, 'a', 1), (1, 'b', 2), (2, 'a', 1), (3, 'c', NULL);
INSERT INTO products VALUES ('a', 'Awl', 2.5, 2), ('b', 'Bit', 1, 1), ('d', NULL, NULL, NULL);
INSERT INTO tags VALUES ('Ann', 1), ('ann', 1), ('ann', 2), ('Rome', 5);
--- step
INSERT INTO customers VALUES (5, 'Di', 'Rome', '3', 'basic', 4);
INSERT INTO orders VALUES (5, 4, 'paid', '2024-02-01 12:00', 100, '{"via": "web"}'), (6, NULL, NULL, NULL, NULL, NULL);
INSERT INTO items VALUES (5, 'd', 4), (5, 'b', 1);
UPDATE products SET price = 3 WHERE sku = 'b';
INSERT INTO tags VALUES (NULL, NULL);
--- step
DELETE FROM orders WHERE order_id IN (1, 6);
UPDATE orders SET customer_id = 3, status = 'paid' WHERE order_id = 2;
UPDATE customers SET name = 'ANN', city = 'Bern' WHERE id = 1;
DELETE FROM items WHERE sku = 'a';
DELETE FROM tags WHERE n = 1 OR n IS NULL;
--- step
DELETE FROM orders;
DELETE FROM tags;
DELETE FROM customers WHERE id = 2;
