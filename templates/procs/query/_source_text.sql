-- One source as a table reference: by its name if there is no plan, else only the columns that the view uses, from
-- its slice or in place. A column that is added later can then not make a name ambiguous.
FUNCTION _source_text(in_schema TEXT, in_table TEXT, in_columns LONGTEXT, in_slice INT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
RETURN IFNULL({{sql `(SELECT ${in_columns} FROM ${IFNULL(CONCAT('fv$slice', in_slice), _qualify(in_schema, in_table))})`}},
              _qualify(in_schema, in_table))
