-- Writes out the columns of each * that has none yet. They stay fixed until the view is disabled.
PROCEDURE _expand_stars(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_position INT;
  DECLARE v_star, v_probe TEXT;
  DECLARE stars CURSOR FOR
    SELECT position, MAX(expr) FROM mview_expr WHERE mview_id = in_mview_id
    GROUP BY position HAVING COUNT(*) = 1 AND MAX(expr_type) = 'STAR';
  OPEN stars;
  each_star: LOOP
    {{fetch "stars" "v_position, v_star" "each_star"}}
    CALL _probe(in_plan_id, {{sql `SELECT ${v_star} ${_from_clause(in_mview_id, NULL, 0, NULL, NULL, 'PLAIN')}`}}, v_probe);
    INSERT INTO mview_expr (mview_id, position, part, expr_type, expr, alias)
    SELECT in_mview_id, v_position, ordinal_position - 1, 'COLUMN', CONCAT(TRIM(TRAILING '*' FROM v_star), _quote(column_name)), column_name
    FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = v_probe AND ordinal_position > 1;
    CALL _drop_table(v_probe);
  END LOOP;
END
