-- Gives a view the definition, plan, helpers and options of a draft, and the draft the view's old helpers to drop.
PROCEDURE _take_definition(IN in_mview_id INT, IN in_draft_id INT, OUT out_same_target BOOLEAN)
BEGIN
  DECLARE v_type TEXT;
  DECLARE v_feed BOOLEAN;
  SELECT d.refresh_type, o.feed, o.into_schema <=> n.into_schema AND o.into_table <=> n.into_table INTO v_type, v_feed, out_same_target
  FROM mview d JOIN mview_option n ON n.mview_id = d.mview_id JOIN mview_option o ON o.mview_id = in_mview_id WHERE d.mview_id = in_draft_id;
  {{- range list "mview_table" "mview_expr" "mview_option"}}
  DELETE FROM {{.}} WHERE mview_id = in_mview_id;
  UPDATE {{.}} SET mview_id = in_mview_id WHERE mview_id = in_draft_id;
  {{- end}}
  UPDATE mview_option SET feed = feed OR v_feed WHERE mview_id = in_mview_id;
  UPDATE plan SET mview_id = in_mview_id WHERE mview_id = in_draft_id;
  UPDATE mview SET owner_id = in_mview_id + in_draft_id - owner_id WHERE owner_id IN (in_mview_id, in_draft_id);
  UPDATE mview SET refresh_type = v_type WHERE mview_id = in_mview_id;
END
