-- Evaluates from here on under a view's settings. A view that has none yet gets the caller's.
PROCEDURE _use_settings(IN in_mview_id INT)
BEGIN
  DECLARE v_time_zone, v_lc_time_names VARCHAR(64);
  DECLARE v_div_precision_increment, v_default_week_format INT;
  SELECT {{range viewSettings}}IFNULL(m.{{.Name}}, @fv${{.Name}}), {{end}}IFNULL(p.sql_mode, '')
  INTO {{range viewSettings}}v_{{.Name}}, {{end}}@fv$mode
  FROM mview m LEFT JOIN plan p ON p.plan_id = m.plan_id WHERE m.mview_id = in_mview_id;
  SET SESSION {{range $i, $s := viewSettings}}{{if $i}}, {{end}}{{.Name}} = v_{{.Name}}{{end}};
END
