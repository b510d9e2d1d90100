-- Joins a plan's two statements into one that merges the log straight into the view, where that can be done: for
-- groups over one table, with no side table and no TIMESTAMP, which would have to be written in UTC.
PROCEDURE _plan_direct_merge(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_obstacles INT;
  DECLARE v_delta, v_merge LONGTEXT;
  SELECT COUNT(*) INTO v_obstacles FROM plan_key WHERE plan_id = in_plan_id AND (store <> 'groups' OR data_type = 'timestamp');
  SELECT v_obstacles + SUM(position > 0 OR log_id IS NULL) INTO v_obstacles FROM mview_table WHERE mview_id = in_mview_id;
  IF v_obstacles = 0 THEN
    SELECT SUBSTRING(quiet_statement, LOCATE(') SELECT ', quiet_statement) + 2) INTO v_delta FROM plan_source WHERE plan_id = in_plan_id;
    SELECT statement INTO v_merge FROM plan_step WHERE plan_id = in_plan_id AND phase = 'MERGE';
    UPDATE plan SET direct_statement = REPLACE(v_merge, {{text "fv$delta WHERE <<range>>"}}, {{sql `(${v_delta}) AS delta`}}) WHERE plan_id = in_plan_id;
  END IF;
END
