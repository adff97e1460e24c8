adjutant_test(report adjutant_report)
