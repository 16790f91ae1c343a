-- Summarizes the PDFs of a Zotero library, from the text that Zotero has extracted for its own
-- search. Nothing is written. Close Zotero, which locks its database, and run in its data folder:
--
--   sqlite3 -readonly -csv -header zotero.sqlite '.load medsum' '.read zotero.sql' > summaries.csv

SELECT parent.key AS item,
       (SELECT value FROM itemData JOIN fields USING (fieldID) JOIN itemDataValues USING (valueID)
        WHERE itemID = parent.itemID AND fieldName = 'title') AS title,
       made.summary,
       made.error
FROM summarize_each('
  SELECT coalesce(parentItemID, itemID), readfile(''storage/'' || key || ''/.zotero-ft-cache'')
  FROM itemAttachments JOIN items USING (itemID)
  WHERE contentType = ''application/pdf''
    AND NOT EXISTS (SELECT 1 FROM deletedItems AS bin
                    WHERE bin.itemID IN (items.itemID, parentItemID))') AS made
JOIN items AS parent ON parent.itemID = made.key
WHERE coalesce(made.summary, made.error) IS NOT NULL;
