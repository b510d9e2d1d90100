-- Makes the catalog agree with the tables after a RENAME that may or may not have run.
PROCEDURE _settle(IN in_mview_id INT)
BEGIN
  DECLARE v_schema, v_name, v_next_schema, v_next_name, v_old TEXT;
  DECLARE v_plan_id, v_live_plan_id INT;
  CALL _begin();
  SELECT mview_schema, mview_name, next_schema, next_name, plan_id INTO v_schema, v_name, v_next_schema, v_next_name, v_plan_id
  FROM mview WHERE mview_id = in_mview_id;
  SET v_live_plan_id = _plan_at(v_schema, v_name);
  IF _plan_at(v_next_schema, v_next_name) = v_plan_id THEN
    CALL _set_name(in_mview_id, v_next_schema, v_next_name);
  ELSEIF v_live_plan_id IS NOT NULL AND NOT v_live_plan_id <=> v_plan_id THEN
    BEGIN
      -- If the feed cannot take the difference, the old table goes back.
      DECLARE EXIT HANDLER FOR SQLEXCEPTION
      BEGIN
        {{template "rollback"}};
        CALL _run_ddl(CONCAT({{sql `RENAME TABLE ${_qualify(v_schema, v_name)} TO ${_plan_table(v_live_plan_id, 'new')}`}},
          IF(_table_exists(DATABASE(), _plan_table(v_live_plan_id, 'old')), {{sql `, ${_plan_table(v_live_plan_id, 'old')} TO ${_qualify(v_schema, v_name)}`}}, '')));
        UPDATE mview SET renaming = FALSE WHERE mview_id = in_mview_id;
        CALL _begin();
        RESIGNAL;
      END;
      CALL _adopt_plan(in_mview_id, v_live_plan_id, v_plan_id);
    END;
  ELSEIF NOT _table_exists(v_schema, v_name) THEN
    -- invalidate has moved the table away and has not come to make the new one.
    SELECT MAX(_plan_table(plan_id, 'old')) INTO v_old FROM plan
    WHERE mview_id = in_mview_id AND _plan_at(DATABASE(), _plan_table(plan_id, 'old')) = v_plan_id;
    IF v_old IS NOT NULL THEN
      CALL _run_ddl({{sql `RENAME TABLE ${v_old} TO ${_qualify(v_schema, v_name)}`}});
    END IF;
  END IF;
  UPDATE mview SET renaming = FALSE, dirty = dirty AND plan_id <=> v_plan_id, next_schema = NULL, next_name = NULL WHERE mview_id = in_mview_id;
  CALL _begin();
  CALL _discard_plans(in_mview_id);
END
