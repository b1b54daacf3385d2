-- The channels whose default a deleted pack was, as JSON, so that Undo can give it back to them.
ALTER TABLE pack_backups ADD COLUMN default_in TEXT NOT NULL DEFAULT '[]';
