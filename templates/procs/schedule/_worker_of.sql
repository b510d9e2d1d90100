-- The worker that refreshes a view in the background; NULL if none does. Pinned views are placed first, then the others,
-- heaviest first, each on the live worker with the least weight so far. in_caller counts as alive.
FUNCTION _worker_of(in_mview_id INT, in_caller TEXT) RETURNS VARCHAR(64)
READS SQL DATA
BEGIN
  DECLARE v_workers, v_loads LONGTEXT;
  DECLARE v_id, v_lightest, v_scheduled INT;
  DECLARE v_weight, v_load DOUBLE;
  DECLARE v_pinned TEXT;
  DECLARE unpinned CURSOR FOR
    SELECT o.mview_id, o.memory_weight FROM {{template "scheduledViews"}} AND o.mv_preferred_exec_node IS NULL ORDER BY o.memory_weight DESC, o.mview_id;
  SELECT COUNT(*), MAX(o.mv_preferred_exec_node) INTO v_scheduled, v_pinned FROM {{template "scheduledViews"}} AND o.mview_id = in_mview_id;
  IF NOT v_scheduled OR v_pinned IS NOT NULL THEN
    RETURN v_pinned;
  END IF;
  SELECT GROUP_CONCAT(w.worker ORDER BY w.worker SEPARATOR '\n'),
         CONCAT('[', GROUP_CONCAT((SELECT IFNULL(SUM(o.memory_weight), 0) FROM {{template "scheduledViews"}} AND o.mv_preferred_exec_node = w.worker)
                                  ORDER BY w.worker), ']')
  INTO v_workers, v_loads
  FROM (SELECT worker FROM mview_worker WHERE NOT IS_FREE_LOCK(lock_name) UNION SELECT in_caller FROM DUAL WHERE in_caller IS NOT NULL) w;
  IF IFNULL(JSON_LENGTH(v_loads), 0) <= 1 THEN
    RETURN v_workers;
  END IF;
  OPEN unpinned;
  placing: LOOP
    {{fetch "unpinned" "v_id, v_weight" "placing"}}
    SELECT n, weight INTO v_lightest, v_load
    FROM JSON_TABLE(v_loads, '$[*]' COLUMNS (n FOR ORDINALITY, weight DOUBLE PATH '$')) loads ORDER BY weight, n LIMIT 1;
    IF v_id = in_mview_id THEN
      RETURN SUBSTRING_INDEX(SUBSTRING_INDEX(v_workers, '\n', v_lightest), '\n', -1);
    END IF;
    SET v_loads = JSON_SET(v_loads, CONCAT('$[', v_lightest - 1, ']'), v_load + v_weight);
  END LOOP;
  RETURN NULL;
END
