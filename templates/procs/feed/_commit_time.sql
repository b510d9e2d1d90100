-- An expression for the time at which a transaction was committed; the present if that is not known.
FUNCTION _commit_time(in_uow_id BIGINT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN {{sql `IFNULL((SELECT commit_time FROM mview_uow WHERE uow_id = ${IFNULL(in_uow_id, 0)}), NOW(6))`}}
