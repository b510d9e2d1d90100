-- Takes locked views, listed as by _stack, to one transaction. in_top_id is the view that was asked for, or NULL for
-- all. If a rebuild meets a gap, all move on to a later transaction; in the end that view is filled from a snapshot.
PROCEDURE _refresh_views(IN in_views TEXT, IN in_top_id INT, IN in_mode TEXT, IN in_uow_id BIGINT)
BEGIN
  {{template "errorVariables"}}
  DECLARE v_mode TEXT DEFAULT UPPER(TRIM(IFNULL(in_mode, 'AUTO')));
  DECLARE v_left, v_own_mode, v_gap, v_error, v_disabled TEXT;
  DECLARE v_id, v_incremental, v_stale INT;
  DECLARE v_tries INT DEFAULT 3;
  DECLARE v_to BIGINT;
  DECLARE v_started DATETIME(6);
  IF v_mode NOT IN ('BOTH', 'AUTO', 'COMPUTE', 'APPLY', 'COMPLETE') THEN
    CALL _fail(CONCAT('Unknown refresh mode ', v_mode, '; use BOTH, COMPUTE, APPLY, COMPLETE or AUTO'));
  END IF;
  SELECT SUM(refresh_type = 'INCREMENTAL'), SUM(refresh_type = 'INCREMENTAL' AND (dirty OR stale_reason IS NOT NULL OR refreshed_to_uow_id IS NULL)),
         MAX(IF(enabled OR in_top_id IS NULL OR in_top_id IN (mview_id, owner_id), NULL, CONCAT(mview_schema, '.', mview_name)))
  INTO v_incremental, v_stale, v_disabled FROM mview
  WHERE mview_id BETWEEN IF(LOCATE(',', in_views), 0, in_views) AND IF(LOCATE(',', in_views), 2147483647, in_views) AND FIND_IN_SET(mview_id, in_views);
  IF v_disabled IS NOT NULL THEN
    CALL _fail(CONCAT('The view ', v_disabled, ' is not enabled, and is read by ', _title(in_top_id)));
  END IF;
  SET v_mode = IF(v_mode = 'AUTO' OR v_mode = 'APPLY' AND v_stale, 'BOTH', v_mode);

  trying: WHILE in_views IS NOT NULL DO
    SET v_left = CONCAT(in_views, ','), v_tries = v_tries - 1, v_error = NULL, v_id = in_top_id, v_started = UTC_TIMESTAMP(6);
    IF v_incremental AND v_mode <> 'APPLY' THEN
      CALL _target_uow(in_top_id, in_uow_id, v_to);
    END IF;
    WHILE v_left <> '' DO
      SET v_id = SUBSTRING_INDEX(v_left, ',', 1), v_left = SUBSTRING(v_left, LOCATE(',', v_left) + 1);
      BEGIN
        DECLARE EXIT HANDLER FOR SQLEXCEPTION
        BEGIN
          {{template "readError"}}
          {{template "rollback"}};
          IF v_state = '45G00' AND in_uow_id IS NULL THEN
            SET v_left = NULL, v_gap = @fv$gap, v_mode = IF(v_mode = 'APPLY', 'BOTH', v_mode);
            CALL _begin();
          ELSE
            -- Failing to reach a chosen transaction says nothing of the view's health.
            CALL _record_failure(IF(in_uow_id IS NULL, IFNULL(in_top_id, v_id), NULL), v_started, v_message);
            IF in_top_id IS NOT NULL OR v_number IN (1317, 1927) THEN
              RESIGNAL;
            END IF;
            SET v_error = IFNULL(v_error, CONCAT(_title(v_id), ': ', v_message));
          END IF;
        END;
        -- No function is an argument of the CALL, for the reason that refresh gives.
        SET v_own_mode = v_mode;
        IF v_mode <> 'BOTH' THEN
          SET v_own_mode = _mode_in_stack(v_id, in_views, in_top_id, v_mode);
        END IF;
        CALL _refresh_view(v_id, v_own_mode, IFNULL(in_uow_id, v_to), in_uow_id IS NOT NULL, in_top_id IS NULL, IF(v_tries <= 0, v_gap, NULL));
      END;
      SET v_started = UTC_TIMESTAMP(6);
    END WHILE;
    IF v_left IS NOT NULL THEN
      LEAVE trying;
    END IF;
  END WHILE;
  IF v_error IS NOT NULL THEN
    CALL _fail(v_error);
  END IF;
END
