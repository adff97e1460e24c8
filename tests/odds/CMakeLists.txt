adjutant_test(odds adjutant_report)
