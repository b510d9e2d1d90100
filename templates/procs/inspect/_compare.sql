-- Raises an error unless the weighted rows of fv$out cancel. Where the query leaves the server a choice, such as a
-- group's spelling, the order of a list or the order of adding, any of its choices passes.
PROCEDURE _compare(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_identity, v_close LONGTEXT;
  DECLARE v_divides BOOLEAN;
  SELECT COUNT(*) > 0 INTO v_divides FROM plan_column
  WHERE plan_id = in_plan_id AND stage = 'RESULT' AND expr_type IN ('SUM', 'AVG') AND LOCATE('/', expr);
  SELECT GROUP_CONCAT(CASE WHEN inexact THEN CONCAT(name, ' IS NULL') WHEN unordered THEN CONCAT('LENGTH(', name, ')')
                           WHEN by_bytes OR key_bytes IS NULL THEN _bytes_of(name, data_type, key_bytes) ELSE name END),
         IFNULL(GROUP_CONCAT(IF(inexact, {{sql ` OR ABS(SUM(${name} * 1e0 * w)) > ${IF(v_divides, '1e-3 + 1e-3', '1e-9 + 1e-9')} * SUM(ABS(${name}))`}}, NULL) SEPARATOR ''), '')
  INTO v_identity, v_close FROM (
    SELECT CONCAT('c', n) AS name, data_type, key_bytes, expr_type <=> 'COLUMN' AS by_bytes,
           expr_type = 'GROUP_CONCAT' AND expr NOT REGEXP '(?i)ORDER\\s+BY' AS unordered,
           IFNULL(expr_type, '') NOT IN ('COLUMN', 'GROUP', 'MIN', 'MAX') AND (data_type = 'double' OR data_type = 'decimal' AND v_divides) AS inexact
    FROM plan_column WHERE plan_id = in_plan_id AND stage = 'OUTPUT') compared;
  CALL _evaluate({{sql `
    SELECT IFNULL(SUM(GREATEST(surplus, surplus = 0)), 0), IFNULL(SUM(GREATEST(-surplus, surplus = 0)), 0) INTO @fv$n, @fv$least
    FROM (SELECT SUM(w) AS surplus FROM fv$out GROUP BY ${v_identity} HAVING surplus <> 0${v_close}) AS unequal`}});
  IF @fv$n + @fv$least > 0 THEN
    CALL _fail(CONCAT('The view differs from its query by ', @fv$n, ' missing and ', @fv$least, ' extra rows: ', _title(in_mview_id)));
  END IF;
END
