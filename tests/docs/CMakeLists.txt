adjutant_test(docs)
add_dependencies(test_docs adjutant_cli)
