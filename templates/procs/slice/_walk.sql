-- Makes a set of slices, outward from fv$change. Those in in_busy are rewound: up to the driver to in_to, after it to in_from.
PROCEDURE _walk(IN in_mview_id INT, IN in_plan_id INT, IN in_driver INT, IN in_from BIGINT, IN in_to BIGINT,
                IN in_sliced BIGINT UNSIGNED, IN in_busy BIGINT UNSIGNED)
BEGIN
  DECLARE v_position INT;
  DECLARE v_parent TEXT;
  DECLARE v_narrowing LONGTEXT;
  DECLARE steps CURSOR FOR
    SELECT w.position, {{sql `(SELECT * FROM ${IF(w.parent = in_driver, 'fv$change', CONCAT('fv$slice', w.parent))}) AS ${_quote(p.alias)}`}}, w.narrowing
    FROM plan_walk w LEFT JOIN mview_table p ON p.mview_id = in_mview_id AND p.position = w.parent
    WHERE w.plan_id = in_plan_id AND w.driver = in_driver AND w.step > 0 AND in_sliced >> w.position & 1 ORDER BY w.step;
  OPEN steps;
  each_step: LOOP
    {{fetch "steps" "v_position, v_parent, v_narrowing" "each_step"}}
    CALL _slice(in_mview_id, in_plan_id, v_position, v_parent, v_narrowing,
                IF(in_busy >> v_position & 1, IF(v_position <= in_driver, in_to, in_from), NULL), TRUE);
  END LOOP;
END
