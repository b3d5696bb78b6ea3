fn main() -> Result<(), bt_dsl::BuildError> {
    bt_dsl::build("src/trees/counter.bt")?;
    Ok(())
}
