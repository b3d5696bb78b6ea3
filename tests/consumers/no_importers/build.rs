fn main() {
    let errors = ["src/jump.json", "src/jump.xml"].map(|file| bt_dsl::build(file).unwrap_err());
    let report = std::path::Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("report");
    std::fs::write(report, errors.map(|error| error.to_string()).join("\n")).unwrap();
}
