-- The star schema of the demo and the benchmark. Every value is a function of the row's number.
CREATE TABLE digit (d INT PRIMARY KEY);
INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
CREATE TABLE n10k (n INT PRIMARY KEY);
INSERT INTO n10k SELECT a.d * 1000 + b.d * 100 + c.d * 10 + e.d FROM digit a, digit b, digit c, digit e;

CREATE TABLE dim_item (item_id INT PRIMARY KEY, item_category VARCHAR(20) NOT NULL, item_name VARCHAR(60) NOT NULL);
INSERT INTO dim_item SELECT n, CONCAT('category ', n % 50), CONCAT('item ', n) FROM n10k;

CREATE TABLE dim_date (date_id INT PRIMARY KEY, `day` DATE NOT NULL, `year` INT NOT NULL, `month` INT NOT NULL);
INSERT INTO dim_date
SELECT n, '2020-01-01' + INTERVAL n DAY, YEAR('2020-01-01' + INTERVAL n DAY), MONTH('2020-01-01' + INTERVAL n DAY)
FROM n10k WHERE n < 1096;

CREATE TABLE fact (
  id BIGINT PRIMARY KEY, item_id INT NOT NULL, date_id INT NOT NULL, customer_id INT NOT NULL,
  qty INT NOT NULL, amt DECIMAL(10,2) NOT NULL, status VARCHAR(10) NOT NULL
);

-- The row for any id, which is hi * 10000 + lo.
CREATE VIEW fact_row AS
SELECT h.n AS hi, l.n AS lo, h.n * 10000 + l.n AS id,
       CONV(LEFT(MD5(h.n * 10000 + l.n), 7), 16, 10) % 10000 AS item_id,
       CONV(MID(MD5(h.n * 10000 + l.n), 8, 7), 16, 10) % 1096 AS date_id,
       CONV(MID(MD5(h.n * 10000 + l.n), 15, 7), 16, 10) % 50000 AS customer_id,
       1 + (h.n + l.n) % 9 AS qty, ((h.n * 7919 + l.n * 31) % 100000) / 100 AS amt,
       IF((h.n + l.n) % 10 = 0, 'OPEN', 'CLOSED') AS status
FROM n10k h STRAIGHT_JOIN n10k l;
