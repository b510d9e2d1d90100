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
