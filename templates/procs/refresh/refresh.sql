-- Brings a view up to date, after the views that it reads. in_mode is BOTH (or AUTO, or NULL), COMPUTE (works out the
-- changes and leaves the view alone), APPLY (merges what was computed) or COMPLETE (rebuilds). Only transactions up to
-- in_uow_id count; NULL means all that were committed before the call.
PROCEDURE refresh(IN in_mview_id BIGINT, IN in_mode TEXT, IN in_uow_id BIGINT)
BEGIN
  -- When an argument of a CALL holds a function, such as get_id, MySQL first opens every routine that the call could
  -- reach, which takes longer than a refresh. It cannot see through a prepared call.
  SET @fv$view = in_mview_id, @fv$refresh_mode = in_mode, @fv$to = in_uow_id;
  PREPARE fv$refresh FROM 'CALL _refresh(@fv$view, @fv$refresh_mode, @fv$to)';
  EXECUTE fv$refresh;
  DEALLOCATE PREPARE fv$refresh;
END
