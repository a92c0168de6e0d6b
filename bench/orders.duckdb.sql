-- ByRegion, from the last event for each order.
.mode csv
CREATE TABLE log AS FROM read_csv('events/Orders.csv');
SELECT region, count(*) AS n, sum(qty * px) AS total
FROM log LEFT JOIN read_csv('events/Customers.csv') AS customers ON log.cust = customers.id
WHERE log.rowid IN (SELECT max(rowid) FROM log GROUP BY id) AND log.ESP_OPS <> 'd'
GROUP BY region ORDER BY region;
