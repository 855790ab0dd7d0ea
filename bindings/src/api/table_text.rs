use moonseed_base::{Result, Value, api, table_text::Document};

/// Reads and writes the text of prefabs, data files and saved games.
#[api(module = "engine.table_text")]
impl TableTextModule {
    /// The table that a text holds. Nothing in it is run. An error has the line and column, after `name` if given.
    fn parse(text: String, name: Option<String>) -> Result<Value> {
        Document::parse(name.as_deref().unwrap_or("text"), text.as_bytes()).map(Document::into_value)
    }

    /// A table's one canonical text. Given the text of an earlier version, it keeps the comments of that.
    fn write(value: Value, earlier: Option<String>) -> Result<String> {
        let is_table = value.as_table().is_some() || value.as_list().is_some();
        let checked = if is_table { value.check_text() } else { Err(value.mismatch("table")) };
        checked.map_err(|error| error.context("argument 'value'"))?;
        Ok(Document::parse("earlier", earlier.as_deref().unwrap_or("{}").as_bytes())?.with_value(value).to_text())
    }
}
