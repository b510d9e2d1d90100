{{- /* Whether conjunct c may narrow the source t. */ -}}
{{- $binds := "IF(v_required >> t.position & 1 AND t.position <> in_driver, v_required >> c.owner & 1, c.owner = t.position)" -}}
{{- /* Whether it may do so by the slice w. Where w can be NULL-extended, it must then be false. */ -}}
{{- $edge := print "c.names = (1 << t.position | 1 << w.position) AND w.position <> t.position AND " $binds `
      AND (v_required >> w.position & 1 OR c.owner = t.position)
      AND (c.rejects_null OR IF(w.position = in_driver, v_inner_driver OR c.owner = in_driver, v_required >> w.position & 1))` -}}
-- Orders the slices for a change of one source, each narrowed by one that came before. A slice may hold too many rows,
-- never too few. A required source, one that has a real row in every changed result, is narrowed by any condition that
-- such a result meets. An optional source is narrowed only by its own ON, or NULL-extended rows would be invented.
-- For an optional driver a last step gathers the rows that it holds after the change.
PROCEDURE _plan_walk(IN in_mview_id INT, IN in_plan_id INT, IN in_driver INT)
BEGIN
  DECLARE v_required, v_before, v_left, v_lineage, v_forced BIGINT UNSIGNED DEFAULT 0;
  DECLARE v_inner_driver BOOLEAN;
  DECLARE v_step, v_position, v_parent INT DEFAULT 0;
  DECLARE v_narrowing, v_error LONGTEXT;
  SELECT BIT_OR(IF(join_kind IN ('FIRST', 'INNER'), 1 << position, 0)), BIT_OR(1 << position) & ~(1 << in_driver) INTO v_required, v_left
  FROM mview_table WHERE mview_id = in_mview_id;
  SET v_inner_driver = v_required >> in_driver & 1, v_required = v_required | 1 << in_driver;
  WHILE v_required <> v_before DO
    SET v_before = v_required;
    SELECT v_before | BIT_OR(names) INTO v_required FROM plan_conjunct WHERE plan_id = in_plan_id AND rejects_null AND v_before >> owner & 1;
  END WHILE;

  INSERT INTO plan_walk (plan_id, driver, step, position, lineage, narrowing)
  SELECT in_plan_id, in_driver, 0, in_driver, 0, IFNULL(GROUP_CONCAT('(', conjunct, ')' ORDER BY n SEPARATOR ' AND '), 'TRUE')
  FROM plan_conjunct WHERE plan_id = in_plan_id AND names = 1 << in_driver AND (owner = in_driver OR v_inner_driver AND v_required >> owner & 1);

  walking: LOOP
    IF v_left = 0 AND (v_inner_driver OR v_position = in_driver AND v_step > 0) THEN
      LEAVE walking;
    END IF;
    SET v_step = v_step + 1;
    SELECT t.position, IF(c.n IS NULL, NULL, w.position), IF(c.n IS NULL, 0, w.lineage) INTO v_position, v_parent, v_lineage
    FROM mview_table t JOIN plan_walk w ON w.plan_id = in_plan_id AND w.driver = in_driver
    LEFT JOIN plan_conjunct c ON c.plan_id = in_plan_id AND {{$edge}}
    WHERE t.mview_id = in_mview_id AND IF(v_left = 0, t.position = in_driver, v_left >> t.position & 1)
    ORDER BY c.n IS NULL, v_required >> t.position & 1 DESC, c.rejects_null AND c.conjunct NOT REGEXP '[<>!]' DESC, t.position, w.step LIMIT 1;

    SELECT IFNULL(GROUP_CONCAT('(', c.conjunct, ')' ORDER BY c.n SEPARATOR ' AND '), 'TRUE') INTO v_narrowing
    FROM mview_table t JOIN plan_conjunct c ON c.plan_id = in_plan_id JOIN (SELECT v_parent AS position) w
    WHERE t.mview_id = in_mview_id AND t.position = v_position AND (c.names = 1 << t.position AND {{$binds}} OR {{$edge}});
    INSERT INTO plan_walk (plan_id, driver, step, position, parent, lineage, narrowing)
    VALUES (in_plan_id, in_driver, v_step, v_position, v_parent, v_lineage | 1 << v_position, v_narrowing);
    SET v_left = v_left & ~(1 << v_position);
  END LOOP;

  IF v_position = in_driver AND v_required >> v_parent & 1 THEN
    SELECT CONCAT('SELECT 1 FROM ', GROUP_CONCAT(_source_text(t.table_schema, t.table_name, NULL, NULL), ' AS ', _quote(t.alias)),
                  ' WHERE ', MAX(IF(t.position = in_driver, s.match_condition, NULL))) INTO v_narrowing
    FROM mview_table t JOIN plan_source s ON s.plan_id = in_plan_id AND s.position = t.position
    WHERE t.mview_id = in_mview_id AND t.position IN (in_driver, v_parent);
    CALL _try_query(v_narrowing, v_error);
    UPDATE plan_walk SET decides = v_error IS NULL AND v_narrowing NOT REGEXP {{template "readsInstant"}}
    WHERE plan_id = in_plan_id AND driver = in_driver AND step = v_step;
  END IF;

  -- An optional driver joins nothing in the statement for unmatched rows, so slices must limit what that reads.
  SELECT BIT_OR(w.lineage) INTO v_forced
  FROM plan_walk w JOIN plan_conjunct c ON c.plan_id = w.plan_id AND c.owner = in_driver AND c.names >> w.position & 1
  WHERE w.plan_id = in_plan_id AND w.driver = in_driver AND w.position <> in_driver AND w.narrowing <> 'TRUE' AND NOT v_inner_driver;
  UPDATE plan_walk SET lineage = v_forced WHERE plan_id = in_plan_id AND driver = in_driver AND step = 0;
END
