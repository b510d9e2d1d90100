-- Builds a locked view and its helpers, or leaves none of them built.
PROCEDURE _enable(IN in_mview_id INT, IN in_views TEXT)
BEGIN
  DECLARE EXIT HANDLER FOR SQLEXCEPTION
  BEGIN
    {{template "rollback"}};
    CALL _disable_family(in_mview_id);
    SET @MV_DEBUG = get_sql(in_mview_id);
    SELECT CONCAT('CREATE TABLE ', _qualify(IFNULL(next_schema, mview_schema), IFNULL(next_name, mview_name)), ' AS ', @MV_DEBUG) INTO @v_sql
    FROM mview WHERE mview_id = in_mview_id;
    RESIGNAL;
  END;
  -- An interrupted enable may have left helpers built, or a * written out.
  CALL _disable_family(in_mview_id);
  CALL _refresh_views(in_views, in_mview_id, 'BOTH', NULL);
END
