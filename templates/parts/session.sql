{{/* Ends the declarations of a public routine that changes a view; the routine ends with CALL _leave(). */}}
{{define "enter" -}}
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _abandon(); RESIGNAL; END;
  CALL _enter();
{{- end}}

{{define "commit"}}COMMIT AND NO CHAIN NO RELEASE{{end}}
{{define "rollback"}}ROLLBACK AND NO CHAIN NO RELEASE{{end}}

{{/* Every temporary table but the slices. */}}
{{define "scratch"}}fv$delta, fv$change, fv$first, fv$turns, fv$out, fv$net{{end}}

{{/* Raised when a table's past cannot be read, because of a gap in its log since then. */}}
{{define "gapState"}}SQLSTATE '45G00'{{end}}

{{/* Whether a flexcdc holds the right to capture for this install. */}}
{{define "capturing"}}NOT IS_FREE_LOCK(_lock_name('flexcdc')){{end}}

{{/* In a handler, reads its error into v_number, v_state and v_message. MariaDB follows an error with notes, number 4094. */}}
{{define "errorVariables"}}DECLARE v_condition, v_number INT; DECLARE v_state CHAR(5); DECLARE v_message TEXT;{{end}}
{{define "readError" -}}
GET DIAGNOSTICS v_condition = NUMBER;
    GET DIAGNOSTICS CONDITION v_condition v_number = MYSQL_ERRNO, v_state = RETURNED_SQLSTATE, v_message = MESSAGE_TEXT;
    WHILE v_number = 4094 AND v_condition > 1 DO
      SET v_condition = v_condition - 1;
      GET DIAGNOSTICS CONDITION v_condition v_number = MYSQL_ERRNO, v_state = RETURNED_SQLSTATE, v_message = MESSAGE_TEXT;
    END WHILE;
{{- end}}
