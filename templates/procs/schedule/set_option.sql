-- Sets one option of a view; NULL restores its default. Times are in seconds.
-- target_lag: refresh in the background so that the view is never older; 0 is continuous. Default: manual refresh only.
-- apply_interval: in the background, only COMPUTE at target_lag, and APPLY this often.
-- pause_on_start: the view is paused when it is enabled or replaced.
-- memory_weight: the view's share of a worker's load; default 1. mv_preferred_exec_node: the only worker to refresh it.
-- feed: keep a log of the view's changes. into: also append them to this table, as schema.table.
-- retention: how long the log keeps changes, default one day; if set, it also trims the rows appended to the target.
PROCEDURE set_option(IN in_mview_id BIGINT, IN in_name TEXT, IN in_value TEXT)
BEGIN
  DECLARE v_name TEXT DEFAULT LOWER(TRIM(IFNULL(in_name, 'NULL')));
  {{template "enter"}}
  CALL _lock(in_mview_id);
  CASE v_name
  {{- range list "target_lag" "apply_interval" "retention"}}
    WHEN '{{.}}' THEN UPDATE mview_option SET {{.}} = _option_number(v_name, in_value) WHERE mview_id = in_mview_id;
  {{- end}}
  {{- range list "pause_on_start" "feed"}}
    WHEN '{{.}}' THEN UPDATE mview_option SET {{.}} = _option_switch(v_name, in_value) WHERE mview_id = in_mview_id;
  {{- end}}
    WHEN 'memory_weight' THEN UPDATE mview_option SET memory_weight = IFNULL(_option_number(v_name, in_value), 1) WHERE mview_id = in_mview_id;
    WHEN 'mv_preferred_exec_node' THEN
      CALL _check_name('worker name', IFNULL(in_value, 'none'));
      UPDATE mview_option SET mv_preferred_exec_node = in_value WHERE mview_id = in_mview_id;
    WHEN 'into' THEN CALL _set_target(in_mview_id, in_value);
    ELSE CALL _fail(CONCAT('Unknown option ', v_name, ' for ', _title(in_mview_id)));
  END CASE;
  IF v_name IN ('feed', 'into', 'retention') THEN
    CALL _update_feed(in_mview_id);
  END IF;
  CALL _leave();
END
