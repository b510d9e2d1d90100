-- Leaves an empty table with the columns that the server gives a query, and returns its name.
PROCEDURE _probe(IN in_plan_id INT, IN in_query LONGTEXT, OUT out_table TEXT)
BEGIN
  SET out_table = _plan_table(in_plan_id, 'probe');
  CALL _evaluate({{sql `CREATE TABLE ${out_table} (fv$row BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY) ENGINE=InnoDB ROW_FORMAT=DYNAMIC
                        AS ${in_query} LIMIT 0`}});
  CALL _begin();
END
