-- ByRegion, from the last event for each order.
.mode csv
CREATE TABLE log (op TEXT, id INT, cust INT, qty INT, px REAL);
CREATE TABLE customers (op TEXT, id INTEGER PRIMARY KEY, region TEXT);
.import --skip 1 events/Orders.csv log
.import --skip 1 events/Customers.csv customers
.headers on
WITH latest AS (SELECT *, max(rowid) FROM log GROUP BY id)
SELECT region, count(*) AS n, sum(qty * px) AS total
FROM latest LEFT JOIN customers ON latest.cust = customers.id
WHERE latest.op <> 'd' GROUP BY region ORDER BY region;
