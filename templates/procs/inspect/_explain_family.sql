-- Puts the lines of explain into fv$out, for each helper and then for the view.
PROCEDURE _explain_family(IN in_mview_id INT)
BEGIN
  DECLARE v_id, v_plan_id, v_position INT;
  DECLARE v_title, v_table, v_phases, v_alias, v_kind TEXT;
  DECLARE v_change, v_statement LONGTEXT;
  DECLARE family CURSOR FOR
    SELECT m.mview_id, m.plan_id, CONCAT(m.mview_schema, '.', m.mview_name), _qualify(m.mview_schema, m.mview_name),
           CONCAT({{template "applyPhases"}}, ',THIN')
    FROM mview m JOIN plan p ON p.plan_id = m.plan_id WHERE in_mview_id IN (m.mview_id, m.owner_id) ORDER BY m.owner_id IS NULL, m.mview_id;
  DECLARE sources CURSOR FOR SELECT position, alias, join_kind FROM mview_table WHERE mview_id = v_id ORDER BY position;
  OPEN family;
  each_view: LOOP
    {{fetch "family" "v_id, v_plan_id, v_title, v_table, v_phases" "each_view"}}
    INSERT INTO fv$out (`view`, step, statement) SELECT v_title, 'rebuild', expr FROM mview_expr WHERE mview_id = v_id AND expr_type = 'SELECT';
    IF ROW_COUNT() > 0 THEN
      ITERATE each_view;
    END IF;
    OPEN sources;
    each_source: LOOP
      {{fetch "sources" "v_position, v_alias, v_kind" "each_source"}}
      SET v_change = _change_text(v_plan_id, v_position, '@from', '@to', FALSE);
      IF v_kind NOT IN ('SEMI', 'ANTI') THEN
        SET v_statement = _matched_statement(v_id, v_plan_id, v_position, v_change, 0);
        INSERT INTO fv$out (`view`, step, statement) VALUES (v_title, CONCAT('compute the change of ', v_alias), v_statement);
      END IF;
      IF v_kind IN ('LEFT', 'SEMI', 'ANTI') THEN
        SET v_statement = _unmatched_statement(v_id, v_plan_id, v_position, v_change, v_change, 0);
        INSERT INTO fv$out (`view`, step, statement) VALUES (v_title, CONCAT('compute first and last matches in ', v_alias), v_statement);
      END IF;
    END LOOP;
    CLOSE sources;
    INSERT INTO fv$out (`view`, step, statement)
    SELECT v_title, 'apply', {{fill "statement" "view" "v_table" "range" "'TRUE'"}}
    FROM plan_step WHERE plan_id = v_plan_id AND FIND_IN_SET(phase, v_phases) ORDER BY step;

    INSERT INTO fv$out (`view`, step, statement)
    SELECT DISTINCT v_title, 'missing index', statement FROM (
      SELECT {{sql `ALTER TABLE ${_qualify(t.table_schema, t.table_name)} ADD KEY (${_missing_index(v_id, v_plan_id, t.position, n.position)})`}} AS statement
      FROM mview_table t JOIN mview_table n ON n.mview_id = t.mview_id WHERE t.mview_id = v_id) advice WHERE statement IS NOT NULL;
    INSERT INTO fv$out (`view`, step, statement)
    SELECT DISTINCT v_title, 'missing key', CONCAT(t.table_schema, '.', t.table_name, ' has no primary key, so reading it while it is written can make writers wait')
    FROM mview_table t JOIN plan_source s ON s.plan_id = v_plan_id AND s.position = t.position
    WHERE t.mview_id = v_id AND t.log_id IS NOT NULL AND s.key_parts IS NULL;
  END LOOP;
END
