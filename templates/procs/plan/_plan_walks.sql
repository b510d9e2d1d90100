-- Plans a walk of the join graph from each source. The branches of a union need none.
PROCEDURE _plan_walks(IN in_mview_id INT, IN in_plan_id INT)
BEGIN
  DECLARE v_driver INT;
  SELECT IF(MAX(join_kind = 'UNION'), -1, MAX(position)) INTO v_driver FROM mview_table WHERE mview_id = in_mview_id;
  WHILE v_driver >= 0 DO
    CALL _plan_walk(in_mview_id, in_plan_id, v_driver);
    SET v_driver = v_driver - 1;
  END WHILE;
END
